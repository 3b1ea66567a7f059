// Adds the search box to a page of any theme. It stands in the sidebar while that is beside the text,
// and else above the text, so it is in view on a phone too. No template is replaced.

/** An element of a theme's sidebar, and where the box goes from there. */
const SIDEBARS = [
  // Furo
  [".sidebar-search-container", "afterend"],
  // Read the Docs, for Sphinx and for MkDocs
  [".wy-side-nav-search", "beforeend"],
  // PyData
  [".bd-sidebar-primary .sidebar-primary-items__start", "afterbegin"],
  // Material
  [".md-sidebar--primary .md-sidebar__inner", "afterbegin"],
  // Alabaster, and others that build on Sphinx's basic theme
  [".sphinxsidebar #searchbox", "afterend"],
];

/** What holds a page's text, the narrowest first. */
const TEXTS = [".md-content__inner", ".bd-article", "[role=main]", "main", "article", "body"];

const STYLES = `
  :where(showtell-fill) { margin: 1em 0; }
  .showtell-box { clear: both; margin: 12px 0; font-size: 16px; font-weight: normal; }
  .showtell-box::part(button) { font-size: 14px; }
  .sidebar-search-container + .showtell-box { margin: 12px var(--sidebar-item-spacing-horizontal) 0; }
  .wy-side-nav-search > .showtell-box { margin-bottom: 0; color: #404040; }
  .wy-side-nav-search > .showtell-box::part(button) { border-radius: 50px; }
  .md-content__inner > .showtell-box { margin-top: 0; }
  /* These two themes scroll their sidebars to the current page. */
  .md-sidebar__inner > .showtell-box {
    position: sticky; top: 0; z-index: 2; margin: 0 0 8px; padding: 3px 0.4rem 8px 0.6rem;
    background: var(--md-default-bg-color);
  }
  .sidebar-primary-items__start > .showtell-box {
    position: sticky; top: 0; z-index: 2; margin-top: 0;
    background: var(--pst-color-background); box-shadow: 0 -12px 0 20px var(--pst-color-background);
  }
  @media print { .showtell-box { display: none; } }
`;

/** A drawer is not: it lies off the screen or over the text, or it pushes the text off the screen. */
function isBeside(element, text) {
  const [own, other] = [element.getBoundingClientRect(), text.getBoundingClientRect()];
  const isOnScreen = ({ left, right }) => left >= 0 && Math.floor(right) <= innerWidth;
  const isApart = own.right <= Math.ceil(other.left) || Math.ceil(own.left) >= other.right;
  const isShown = own.width > 0 && getComputedStyle(element).visibility === "visible";
  return isShown && isApart && isOnScreen(own) && isOnScreen(other);
}

function bestPlace() {
  const text = TEXTS.map((selector) => document.querySelector(selector)).find(Boolean);
  for (const [selector, side] of SIDEBARS) {
    const element = document.querySelector(selector);
    if (element && isBeside(element, text)) return [element, side];
  }
  return [text, "afterbegin"];
}

function addBox(attributes) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLES);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];

  const box = document.createElement("showtell-find");
  box.className = "showtell-box";
  for (const [name, value] of Object.entries(attributes)) box.setAttribute(name, value);

  let neighbour;
  function place() {
    if (document.querySelector("showtell-find:not(.showtell-box)")) return box.remove();
    const [element, side] = bestPlace();
    // A needless move would close the dialog, as when a phone's keyboard resizes the page.
    if (box.isConnected && element === neighbour) return;
    neighbour = element;
    element.insertAdjacentElement(side, box);
  }
  place();
  for (const type of ["load", "resize", "transitionend"]) addEventListener(type, place);
  // Material's instant navigation replaces the sidebar and the text without a reload.
  const observer = new MutationObserver(() => box.isConnected || place());
  observer.observe(document.body, { childList: true, subtree: true });
}
