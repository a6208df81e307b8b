import { at } from "./numbers.js";

const COLOURS = ["#555555", "#0072b2", "#009e73", "#d55e00", "#aaaaaa"];
const F1_TICKS = [0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 1];

/** F1 over α, as SVG. */
export function linePlot(alphas: readonly number[], curves: Record<string, readonly number[]>): string {
  const x = (alpha: number) => Math.round(60 + (alpha / Math.max(...alphas)) * 420);
  const y = (score: number) => Math.round(20 + ((1 - score) / (1 - Math.min(...F1_TICKS))) * 280);
  const text = (left: number, top: number, anchor: string, content: string | number, colour = "#222222") =>
    `<text x="${left}" y="${top}" text-anchor="${anchor}" fill="${colour}">${content}</text>`;
  const lines = Object.entries(curves).map(([name, scores], index) => {
    const colour = at(COLOURS, index);
    const points = scores.map((score, point) => `${x(at(alphas, point))},${y(score)}`).join(" ");
    return `<polyline points="${points}" fill="none" stroke="${colour}" stroke-width="2"/>${text(495, 30 + 20 * index, "start", name, colour)}`;
  });
  return [
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 350" font-family="sans-serif" font-size="13" role="img">',
    "<title>Mean F1 of each matching method as the privacy budget α grows</title>",
    '<rect width="640" height="350" fill="white"/>',
    ...F1_TICKS.map(
      (tick) => `<path d="M60 ${y(tick)}H480" stroke="#e5e5e5"/>${text(52, y(tick) + 4, "end", tick.toFixed(2))}`,
    ),
    ...alphas.map((alpha) => text(x(alpha), 318, "middle", alpha)),
    text(270, 340, "middle", "α (less is more private)"),
    text(4, 144, "start", "F1"),
    ...lines,
    "</svg>\n",
  ].join("\n");
}
