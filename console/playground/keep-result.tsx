import type { Trial } from "../api.js";
import { CodeBlock } from "../ui/code-block.js";
import { Card } from "../ui/layout.js";

export function KeepResult({ report, policyYaml, testCaseYaml }: Trial) {
  return (
    <Card
      title="Keep this result"
      hint="The sliders change nothing for real traffic until you save them in the policy."
    >
      <div class="workbench">
        <CodeBlock
          title="Policy YAML"
          hint={
            <>
              Merge it into <code>{report.policy}.yaml</code>.
            </>
          }
          code={policyYaml}
        />
        <CodeBlock
          title="Test case"
          hint={
            <>
              Append it to <code>{report.policy}.test.yaml</code>. It holds your text as it is.
            </>
          }
          code={testCaseYaml}
        />
      </div>
    </Card>
  );
}
