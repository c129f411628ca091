// @ts-check
// Changes that scripts make to style sheets. No mutation and no event tells of them.

/** How many of the rule declarations that the page has asked for are kept an eye on. */
const MAX_DECLARATIONS = 64;

/** @type {Map<CSSStyleDeclaration, string>} With their text, from the oldest to the newest. */
const declarations = new native.Map();
/** @type {CSSStyleSheet[]} */
let adoptedSheets = [];

/** @param {CSSStyleDeclaration} declaration */
function pollDeclaration(declaration) {
  const text = declaration.cssText;
  if ((declarations.get(declaration) ?? text) !== text) markRootRestructured();
  declarations.set(declaration, text);
}

/** @param {CSSStyleDeclaration} declaration */
function followDeclaration(declaration) {
  if (declarations.has(declaration)) return;
  pollDeclaration(declaration);
  if (declarations.size <= MAX_DECLARATIONS) return;
  const [oldest] = declarations.keys();
  pollDeclaration(oldest);
  declarations.delete(oldest);
}

function pollSheets() {
  for (const declaration of declarations.keys()) pollDeclaration(declaration);
  const adopted = document.adoptedStyleSheets;
  if (adopted.length === adoptedSheets.length && adoptedSheets.every((sheet, i) => sheet === adopted[i])) return;
  adoptedSheets = [...adopted];
  markRestyled();
}

function watchSheets() {
  for (const name of ["insertRule", "deleteRule", "addRule", "removeRule", "replace", "replaceSync"]) {
    afterCall(CSSStyleSheet.prototype, name, markRestyled);
  }
  for (const name of ["insertRule", "deleteRule"]) afterCall(CSSGroupingRule.prototype, name, markRestyled);
  afterSet(ShadowRoot.prototype, "adoptedStyleSheets", markRestyled);
  afterSet(StyleSheet.prototype, "disabled", markRestyled);
  afterSet(MediaList.prototype, "mediaText", markRestyled);
  afterSet(CSSStyleRule.prototype, "selectorText", markRootRestructured);
  afterAccess("get", CSSStyleRule.prototype, "style", (_rule, _args, declaration) => followDeclaration(declaration));
}
