export function Brand() {
  return (
    <div class="brand">
      <img src="icon.svg" alt="" width={26} height={26} />
      Guardrail Sidecar
    </div>
  );
}
