import { expect, test, vi } from "vitest";
import { readWordLists, sectionOf } from "../../src/base/word-lists.js";
import { partOf, ROLES } from "../../src/guard/conversation.js";
import { wordsIn } from "../../src/guard/tracing/action.js";
import { IS } from "../../src/guard/tracing/vocabulary.js";

test("a listed pair of words means nothing the other way round", () => {
  const listed = sectionOf(readWordLists("calls"), "delegation");
  const reversed = listed
    .map((entry) => entry.split(" ").reverse())
    .filter((words) => words.length === 2 && ![...words, words.join(" ")].some((one) => listed.includes(one)));
  expect(reversed.length).toBeGreaterThan(30);
  expect(reversed.filter((words) => wordsIn(words.join(" ")).sections & IS.delegation)).toEqual([]);
});

test("every process finds the same evidence, and names the same argument", async () => {
  const text = "Move the repository atlas into the group harbour under the owner wren.";
  const call = {
    id: "1",
    name: "move_repository",
    arguments: { repository: "atlas", group: "harbour", owner: "wren" },
  };
  const parts = [partOf(ROLES.result, "messages.1", 1, [{ text, editing: "prose", locator: 0 }])];
  const found = [];
  for (let start = 0; start < 6; start++) {
    // Words are hashed with a seed that is drawn as the module loads.
    vi.resetModules();
    const { suspectsOf } = await import("../../src/guard/tracing/trace.js");
    found.push(
      (await suspectsOf(call, parts, () => undefined)).map(({ argument, features }) => ({ argument, features })),
    );
  }
  expect(found[0]).toMatchObject([{ argument: "repository" }]);
  expect(found).toEqual(Array(6).fill(found[0]));
});
