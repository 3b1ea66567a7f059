import type { ReactiveController, ReactiveControllerHost } from "lit";

/** Renders the host again whenever the subject, which may be swapped, fires one of these. */
export function watch(
  host: ReactiveControllerHost & Node,
  subject: () => EventTarget | undefined,
  types = ["change"],
) {
  let watched: EventTarget | undefined;
  const update = () => host.requestUpdate();
  const follow = (next: EventTarget | undefined) => {
    if (next === watched) return;
    for (const type of types) {
      watched?.removeEventListener(type, update);
      next?.addEventListener(type, update);
    }
    watched = next;
  };
  const controller: ReactiveController = {
    hostConnected: update,
    // An update that was pending still runs after the host has been removed.
    hostUpdate: () => follow(host.isConnected ? subject() : undefined),
    hostDisconnected: () => follow(undefined),
  };
  host.addController(controller);
}
