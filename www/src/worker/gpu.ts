// Whether the WebGPU build can run here. TypeScript's DOM types do not cover WebGPU yet.

interface Adapter {
  features: ReadonlySet<string>;
  info?: { isFallbackAdapter?: boolean; architecture: string; description: string };
}

interface Gpu {
  requestAdapter(options: { powerPreference: string }): Promise<Adapter | null>;
}

export type GpuProbe = { usable: true; software: boolean } | { usable: false; why: string };

export async function probeGpu(): Promise<GpuProbe> {
  const gpu = (globalThis as { navigator?: { gpu?: Gpu } }).navigator?.gpu;
  const adapter = await gpu
    ?.requestAdapter({ powerPreference: "high-performance" })
    .catch(() => null);
  if (!adapter) return { usable: false, why: "There is no WebGPU adapter here." };
  // burn panics without it.
  if (!adapter.features.has("timestamp-query")) {
    return { usable: false, why: "This WebGPU adapter lacks timestamp-query, which is needed." };
  }
  const { isFallbackAdapter = false, architecture = "", description = "" } = adapter.info ?? {};
  const isEmulator = /swiftshader|llvmpipe|lavapipe/i.test(`${architecture} ${description}`);
  return { usable: true, software: isFallbackAdapter || isEmulator };
}
