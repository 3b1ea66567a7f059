import type { Page } from "@playwright/test";

/** Keeps in the page's `times` how long each request with this key or engine waits for its worker. */
export function timeRequests(page: Page, mark: string) {
  return page.addInitScript(`{
    const post = Worker.prototype.postMessage;
    self.times = [];
    Worker.prototype.postMessage = function (call) {
      const [start, request] = [performance.now(), call.args?.at(-1)];
      const hear = ({ data }) => data.id === call.id && times.push(performance.now() - start);
      if (request?.["${mark}"] || request?.engine === "${mark}") this.addEventListener("message", hear);
      post.call(this, call);
    };
  }`);
}
