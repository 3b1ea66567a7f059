import { html, nothing } from "lit";
import { pending, type Product } from "./pending";

const NOTICES: Record<Product, string> = {
  tables:
    "The code that reads and writes files is still being compiled. What you asked for will go on by itself when that is ready.",
  find: "Find is still being compiled. It will start by itself when it is ready, and Fill works in the meantime.",
  demo: "The demo pack is still being made. The search will go on by itself when it is ready, and the other packs work in the meantime.",
  cpu: "The networks are still being compiled, and will join in by themselves. The engines that need none work in the meantime.",
  webgpu:
    "The WebGPU back end is still being compiled, and will be tried when it is ready. In the meantime, “automatic” and “CPU” both run the networks on the CPU.",
  decoder:
    "The demo pack's decoder is still being trained. The neural engine will answer by itself when it is ready, and the other engines work in the meantime.",
};

/** Explains the first of these that is being waited for. Whatever shows it must watch `pending`. */
export function waitingText(...products: Product[]): string | undefined {
  const awaited = products.find((product) => pending.isAwaited(product));
  return awaited && NOTICES[awaited];
}

export function waitingNotice(...products: Product[]) {
  const text = waitingText(...products);
  return text ? html`<p class="message doubt" role="status">${text}</p>` : nothing;
}
