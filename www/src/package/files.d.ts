/** `files.js`, which the package's build writes: each file's address, in a form that bundlers follow. */
declare module "showtell:files" {
  const files: Record<string, (() => URL) | undefined>;
  export default files;
}
