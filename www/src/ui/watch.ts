import type { ReactiveController, ReactiveControllerHost } from "lit";

/** Renders the host again whenever the subject, which may be swapped, fires "change". */
export function watch(host: ReactiveControllerHost, subject: () => EventTarget | undefined) {
  let watched: EventTarget | undefined;
  const update = () => host.requestUpdate();
  const follow = (next: EventTarget | undefined) => {
    if (next === watched) return;
    watched?.removeEventListener("change", update);
    next?.addEventListener("change", update);
    watched = next;
  };
  const controller: ReactiveController = {
    hostConnected: update,
    hostUpdate: () => follow(subject()),
    hostDisconnected: () => follow(undefined),
  };
  host.addController(controller);
}
