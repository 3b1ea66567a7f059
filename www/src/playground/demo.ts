import { packFolder } from "../core/packs";

/** The address of the pack that Find opens with. */
export const DEMO = packFolder("packs/demo", document.baseURI);
