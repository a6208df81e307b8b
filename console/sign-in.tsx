import { useEffect, useRef, useState } from "preact/hooks";
import { type RequestError, request } from "./api.js";
import { Brand } from "./ui/brand.js";

export function SignIn({ onSignedIn }: { onSignedIn(): void }) {
  const field = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState<string>();
  useEffect(() => field.current?.focus(), []);

  async function submit(event: Event) {
    event.preventDefault();
    try {
      await request("session", "POST", { token: field.current?.value });
      onSignedIn();
    } catch (error) {
      setProblem((error as RequestError).message);
      field.current?.select();
    }
  }

  return (
    <main class="sign-in">
      <Brand />
      <form class="card stack" onSubmit={submit}>
        <h1>Sign in</h1>
        <label class="field">
          Admin token
          <input
            ref={field}
            type="password"
            autocomplete="current-password"
            required
            aria-invalid={problem !== undefined}
            aria-describedby="token-help"
          />
        </label>
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <button type="submit" class="button primary">
          Sign in
        </button>
        <p id="token-help" class="hint">
          It is the value of <code>admin.token</code> in <code>sidecar.yaml</code>.
        </p>
      </form>
    </main>
  );
}
