import asc from "assemblyscript/asc";

const { error, stderr } = await asc.main([
  "src/fingerprint/assembly/hamming.ts",
  ...["--outFile", "dist/fingerprint/hamming.wasm", "--runtime", "stub", "--enable", "simd", "--noAssert", "-O3"],
]);
if (error) throw new Error(`The search kernel did not compile.\n${stderr}`);
