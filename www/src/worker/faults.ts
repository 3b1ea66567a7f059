// What can go wrong with a file. Each failure tells the reader what to do, and the site's owner what to change.

import { Failure, failureData, remedy } from "../core/failure";

const SERVER_ERROR = 500;

function fault(url: string, problem: string, advice: string, kind?: string): Failure {
  if (url.startsWith("blob:")) return new Failure({ message: `this file ${problem}` });
  const address = url.replace(/[?#].*/, "");
  const message = `the file ${address.replace(/.*\//, "")} ${problem}`;
  return new Failure({ message, advice: `${address}: ${advice}`, kind });
}

/** A browser does not say whether the connection, a policy or another origin was the cause. */
export function unreachable(url: string, directive: "connect-src" | "script-src"): Failure {
  const { origin } = new URL(url);
  const checks = ["it is there and whole"];
  // Node has no origin, and no policy.
  if (origin === globalThis.origin) {
    checks.push(`any Content-Security-Policy has ${directive} 'self'`);
  } else if ("origin" in globalThis) {
    checks.push("it is sent with Access-Control-Allow-Origin");
    checks.push(`any Content-Security-Policy has ${directive} ${origin}`);
  }
  return fault(url, `could not be loaded. ${remedy()}`, `check that ${checks.join(", and that ")}`);
}

export function refused(url: string, status: number): Failure {
  const problem = `could not be loaded (${status})`;
  return status >= SERVER_ERROR
    ? fault(url, `${problem}. Try again later`, "the host reports an error of its own")
    : fault(
        url,
        `${problem}. Please tell the site's owner`,
        "check the address, that the whole folder was uploaded, and that the host serves files with this ending",
      );
}

export function interrupted(url: string): Failure {
  return fault(url, `stopped arriving. ${remedy()}`, "the connection broke off or went silent");
}

export function damaged(url: string): Failure {
  const advice = "upload it again";
  if (url.startsWith("blob:")) return fault(url, "is damaged or cut off", advice);
  return fault(url, "is damaged or cut off. Please tell the site's owner", advice);
}

export function notAListing(url: string): Failure {
  const advice = "check that `pack` names the folder that `trainer index` wrote";
  return fault(url, "is not a pack's list. Please tell the site's owner", advice);
}

export function forbidden(url: string): Failure {
  const advice = "the Content-Security-Policy needs script-src 'wasm-unsafe-eval'";
  return fault(url, "may not run on this site. Please tell the site's owner", advice);
}

/** For a file that arrived, and that this release cannot use. */
export function unusable(url: string, cause: unknown): Failure {
  return fault(
    url,
    "is damaged or from another release. Reload the page, and tell the site's owner if this lasts",
    `${failureData(cause).message}. Upload all the files again, and cache showtell.js only briefly`,
    "release",
  );
}
