// @ts-check
// The marks by which a page shows that it cuts or covers something on purpose.

const POPUP_MARKUP =
  "dialog, [popover], [aria-modal=true], [role=dialog], [role=alertdialog], [role=menu], [role=listbox], " +
  "[role=tooltip], [role=alert], [role=status]";
const POPUP_WORDS = /\b(modal|dialog|popup|popover|dropdown|submenu|tooltip|toast|snackbar|drawer|offcanvas|lightbox)\b/;
const CAROUSEL_WORDS = /\b(carousel|slider|slides?(?! (in|out|up|down)\b)|slideshow|swiper|slick|splide|embla|marquee|ticker|odometer)\b/;
const DISMISSAL = /^[×✕✖x]$|\b(close|dismiss|accept|agree|allow|reject|decline|got it|ok|okay|no thanks)\b/i;
const EXPANSION = /\b(more|expand|show all|see all|view all|show full|continue reading)\b/i;
const MENU_TOGGLE = /[☰≡]|\b(menu|burger|hamburger|toggler?|navigation)\b/i;
const MOTION = /transform|translate|top|margin/;

/** @type {WeakSet<Element> | undefined} What was showing before the script's first step. */
let atFirst;

/** @type {(element: Element) => boolean} */
const floats = (element) => /absolute|fixed/.test(settingOf(element).style.position);

/** Whether an element is, or is in, something that has come up over `under` and goes away again. */
function isPopupOver(/** @type {Element} */ element, /** @type {Element | null} */ under) {
  const layers = lineage(element).filter((it) => !under || !holds(it, under));
  const hasCome = (/** @type {Element} */ it) => !!atFirst && !atFirst.has(it);
  const canBeDismissed = (/** @type {Element} */ it) =>
    settingOf(it).style.position === "fixed" &&
    [...it.querySelectorAll("button, [role=button], a")].some((button) => DISMISSAL.test(nameOf(button)));
  const isPanel = (/** @type {Element} */ it) => {
    const { top, bottom, left, right } = boundsOf(it);
    return hasCome(it) && (bottom - top >= 60 || right - left >= 160);
  };
  const isMarked = (/** @type {Element} */ it) => it.matches(POPUP_MARKUP) || POPUP_WORDS.test(wordsOf(it));
  return (
    (layers.some(floats) && layers.some(isMarked)) || layers.some((it) => floats(it) && (isPanel(it) || canBeDismissed(it)))
  );
}

/** Whether a change to one of these properties is eased in. @type {(style: CSSStyleDeclaration, properties: RegExp) => boolean} */
const eases = (style, properties) => /[1-9]/.test(style.transitionDuration) && (properties.test(style.transitionProperty) || style.transitionProperty === "all");

/** Whether a box is a window on a column of like things, which take turns in it. @type {(frame: Element, inner: Element) => boolean} */
function isTicker(frame, inner) {
  return pathWithin(inner, frame).some((item) => {
    const [track, box] = [parentOf(item), boundsOf(item)];
    const twins = [...(track?.children ?? [])].filter((it) => it.localName === item.localName && hasSize(boundsOf(it)) && !!tidy(it.textContent) === !!tidy(item.textContent));
    const isColumn = twins.length > 1 && twins.every((it, index) => !index || boundsOf(it).top >= boundsOf(twins[index - 1]).bottom - 1);
    if (!track || !isColumn) return false;
    const height = sidesOf(box)[1];
    const shown = [height, boundsOf(twins[1]).top - boundsOf(twins[0]).top].map((pitch) => frame.clientHeight / pitch);
    const isEven = twins.every((it) => Math.abs(sidesOf(boundsOf(it))[1] - height) < 2);
    const { style } = settingOf(track);
    const moves = track !== frame && (eases(style, MOTION) || style.transform !== "none" || style.translate !== "none" || parseFloat(style.marginTop) < 0);
    const isOneAtATime = isEven && shown.some((it) => Math.abs(it - 1) < 0.1) && twins.every((it) => it.className === item.className || stepOf(it).split(".")[1] === stepOf(item).split(".")[1]);
    const isMenu = !!within(inner, "nav, [role=navigation]") || (!!within(inner, CONTROLS) && !!within(frame, "header"));
    const isWaiting = !hasSize(overlap(box, boundsOf(frame)), 2);
    return (moves && (isWaiting || isEven)) || (isOneAtATime && !isMenu);
  });
}

/** Whether the flow has pushed an element out of a box that is in sight, and nothing is set to bring it back. */
function isPushedOut(/** @type {Element} */ element, /** @type {Element} */ frame, /** @type {Side} */ side) {
  const path = pathWithin(element, frame);
  const port = overlap(boundsOf(frame), settingOf(frame).outer.shown);
  const slides = path.some((it) => !within(it, CONTROLS) && eases(settingOf(it).style, MOTION)) || eases(settingOf(frame).style, /height|width/);
  const isInSight = hasSize(port, 20) && stackAt(frame, (port.left + port.right) / 2, (port.top + port.bottom) / 2).some((it) => holds(frame, it));
  // A card that shows a picture keeps its buttons below it until it is hovered.
  const isBar = side === "right" || sidesOf(boundsOf(frame))[1] <= 120 || !!within(element, "nav, header, form");
  return /right|bottom/.test(side) && isBar && !slides && isInSight && shiftAlong(path, side === "right" ? "x" : "y") < 20;
}

/** Whether a box shows one of several slides at a time. @type {(frame: Element, inner: Element) => boolean} */
function isCarousel(frame, inner) {
  const between = pathWithin(inner, frame);
  const marked = [...between, ...lineage(frame).slice(0, 2)].filter((it) => !isRoot(it));
  if (marked.some((it) => CAROUSEL_WORDS.test(wordsOf(it)) || it.hasAttribute("aria-roledescription"))) return true;
  if (isRoot(frame)) return false;
  const port = boundsOf(frame);
  const hasArrows = () =>
    [...(frame.parentElement ?? frame).querySelectorAll("button, [role=button]")].some((button) =>
      /^[‹›«»<>←→❮❯]$|\b(next|prev|previous|slide|scroll)\b/i.test(nameOf(button)),
    );
  return between.some((slide) => {
    const [track, box] = [parentOf(slide), boundsOf(slide)];
    const twins = [...(track?.children ?? [])].filter((it) => it.localName === slide.localName);
    const isRow = twins.length > 1 && twins.every((it) => Math.abs(boundsOf(it).top - box.top) < 2);
    const isAbreast = twins.some((it) => Math.abs(boundsOf(it).left - box.left) > sidesOf(box)[0] / 2);
    if (!track || !isRow || !isAbreast || slide.matches("td, th")) return false;
    const { transform, translate, transitionProperty, scrollSnapType } = settingOf(track).style;
    const fills = Math.abs(box.right - box.left - (port.right - port.left)) < 4;
    const isDriven = /(^|[\s;])(margin-)?left:/.test(track.getAttribute("style") ?? "") || settingOf(frame).style.scrollBehavior === "smooth";
    return fills || isDriven || transform !== "none" || translate !== "none" || /transform|left/.test(transitionProperty) || scrollSnapType !== "none" || hasArrows();
  });
}

/** Whether a gradient is laid over the end of a box. @param {Element} frame */
function fadesOut(frame) {
  const isFade = (/** @type {CSSStyleDeclaration} */ style) =>
    style.position === "absolute" && /gradient.*(rgba\(|transparent)/.test(style.backgroundImage);
  return (
    frame.scrollHeight > frame.clientHeight + 2 &&
    [native.style(frame, "::after"), native.style(frame, "::before"), ...[...frame.children].map((it) => native.style(it))].some(isFade)
  );
}

/** Whether a control beside a box opens it out. @param {Element} frame */
function hasExpander(frame) {
  const near = [...(frame.parentElement?.querySelectorAll("button, summary, label, [role=button], a[href^='#']") ?? [])];
  const box = boundsOf(frame);
  return near.some((control) => {
    const isBelow = Math.abs(boundsOf(control).top - box.bottom) < 80;
    const controlsIt = !!frame.id && control.getAttribute("aria-controls") === frame.id;
    const isInReach = isShown(control) && boundsOf(control).top < box.bottom && boundsOf(control).right <= box.right + 1;
    const opensMenu = isInReach && holds(frame, control) && MENU_TOGGLE.test(`${nameOf(control)} ${wordsOf(control)}`);
    return controlsIt || opensMenu || (isBelow && (control.matches("[aria-expanded=false]") || EXPANSION.test(nameOf(control))));
  });
}

/** Whether a box shows an ellipsis where it cuts an element's lines at the side. */
function hasEllipsis(/** @type {Element} */ frame, /** @type {Element} */ element) {
  const block = lineage(element).find((it) => !/^(inline|contents)$/.test(settingOf(it).style.display));
  const { textOverflow, display } = settingOf(frame).style;
  return block === frame && textOverflow !== "clip" && !/flex|grid/.test(display);
}

/**
 * Why a box cuts an element along an axis, if it shows a reason.
 * @type {(frame: Element, element: Element, axis: "x" | "y") => string | undefined}
 */
function reasonToCut(frame, element, axis) {
  const chain = lineage(element);
  const isClamped = chain.slice(0, chain.indexOf(frame) + 1).some((it) => settingOf(it).style.webkitLineClamp !== "none");
  if (axis === "x" ? hasEllipsis(frame, element) : isClamped) return "ellipsis";
  if (isCarousel(frame, element) || (axis === "y" && isTicker(frame, element))) return "carousel";
  const isPage = frame === document.documentElement;
  return axis === "y" && !isPage && (fadesOut(frame) || hasExpander(frame)) ? "expander" : undefined;
}

/** The box that scrolls an element up and down. @param {Element} element */
function scrollerOf(element) {
  const scrolls = (/** @type {Element} */ it) =>
    it !== overflowOwner() && /auto|scroll/.test(settingOf(it).style.overflowY) && it.scrollHeight > it.clientHeight + 1;
  return lineage(parentOf(element)).find(scrolls) ?? document.scrollingElement ?? document.documentElement;
}

/** Whether a box scrolls sideways. @param {Element} box */
function scrollsSideways(box) {
  return box.scrollWidth > box.clientWidth + 1 && !isRoot(box) && /auto|scroll/.test(settingOf(box).style.overflowX);
}

/** Whether scrolling can bring a part of an element out from under a cover. */
function canScrollFree(/** @type {Element} */ element, /** @type {Box} */ box, /** @type {Element} */ cover) {
  const [own, { pin }, scroller] = [settingOf(element).pin, settingOf(cover), scrollerOf(element)];
  const strip = lineage(parentOf(element)).find(scrollsSideways);
  const staysPut = !!strip && (holds(strip, cover) ? !!pin && holds(strip, pin) && !holds(pin, element) : sidesOf(boundsOf(cover))[0] < strip.clientWidth / 2);
  if (staysPut) return true;
  const isPinnedToo = !!own && settingOf(own).style.position === "fixed" && (own === scroller || !holds(own, scroller));
  const movesAlong = holds(scroller, cover) && (!pin || holds(pin, element));
  if (movesAlong || isPinnedToo) return false;
  const bar = boundsOf(pin && !holds(pin, element) ? pin : cover);
  const spare = scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop;
  const height = box.bottom - box.top;
  const fitsBelow = bar.bottom + height <= innerHeight && scroller.scrollTop >= bar.bottom - box.top - 1;
  return fitsBelow || (bar.top >= height && spare >= box.bottom - bar.top - 1);
}

/** Whether an element shows anything: a fill, a picture or text. @param {Element} element */
function paints(element) {
  const { backgroundColor, backgroundImage, backdropFilter } = settingOf(element).style;
  const isFilled = rgba(backgroundColor)[3] > 8 || backgroundImage !== "none" || backdropFilter !== "none";
  return isShown(element) && (isFilled || /^(img|video|canvas|iframe|svg)$/.test(element.localName));
}

/** Whether two like things overlap as faces in a row do, or cards in a deck. @type {(a: Element, b: Element) => boolean} */
function arePiled(a, b) {
  const [first, second] = [boundsOf(a), boundsOf(b)];
  const isDeck = areaOf(overlap(first, second)) >= 0.4 * Math.max(areaOf(first), areaOf(second));
  return Math.max(...sidesOf(second)) <= 80 || settingOf(a).tilted || settingOf(b).tilted || isDeck;
}

/**
 * What lies over a part of an element, and whether the page means it to.
 * @type {(element: Element, box: Box, cover: Element) => object}
 */
function coverOf(element, box, cover) {
  const { style, pin } = settingOf(cover);
  const [bounds, screen] = [boundsOf(cover), screenBox()];
  const layers = lineage(cover).filter((it) => !holds(it, element));
  const isVisible = paints(cover) || [...cover.querySelectorAll("*")].some(paints) || (isShown(cover) && !!tidy(/** @type {HTMLElement} */ (cover).innerText));
  const isBackdrop = encloses(bounds, screen, 0.1 * screen.right) && layers.some(floats);
  const hasDialog = () => allElements().some((it) => it.matches(POPUP_MARKUP) && floats(it) && isShown(it) && hasSize(boundsOf(it), 40));
  const top = layers.at(-1);
  const twin = top && lineage(element).find((it) => parentOf(it) === parentOf(top));
  const flows = flowApart(element, cover, overlap(bounds, box));
  const isPile = !flows && !!top && !!twin && !!top.classList.length && stepOf(top).split(".")[1] === stepOf(twin).split(".")[1] && arePiled(top, twin);
  const inCarousel = layers.some((it) => CAROUSEL_WORDS.test(wordsOf(it))) || !!within(element, "[class*=carousel], [class*=swiper]");
  let reason;
  if (isBackdrop ? isVisible || hasDialog() || (atFirst && !atFirst.has(cover)) : isVisible && isPopupOver(cover, element)) reason = "popup";
  else if (canScrollFree(element, box, cover)) reason = "scrolls_free";
  else if (isVisible && (inCarousel || (isPile && !pin))) reason = "pile";
  const isOpaque = rgba(style.backgroundColor)[3] >= 240 && layers.every((it) => +settingOf(it).style.opacity > 0.94);
  return {
    by: partOf(cover),
    area: rectOf(overlap(bounds, box)),
    reason,
    flows,
    visible: isVisible,
    opaque: isOpaque,
    flat: style.backgroundImage === "none" && style.backdropFilter === "none",
    pinned: !!pin && !holds(pin, element),
  };
}
