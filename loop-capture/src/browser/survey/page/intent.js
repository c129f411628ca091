// @ts-check
// The marks by which a page shows that it cuts or covers something on purpose.

const POPUP_MARKUP =
  "dialog, [popover], [aria-modal=true], [role=dialog], [role=alertdialog], [role=menu], [role=listbox], " +
  "[role=tooltip], [role=alert], [role=status]";
const POPUP_WORDS = /\b(modal|dialog|popup|popover|dropdown|submenu|tooltip|toast|snackbar|drawer|offcanvas|lightbox)\b/;
const CAROUSEL_WORDS = /\b(carousel|slider|slides?|slideshow|swiper|slick|splide|embla|marquee|ticker|odometer)\b/;
const DISMISSAL = /^[×✕✖x]$|\b(close|dismiss|accept|agree|allow|reject|decline|got it|ok|okay|no thanks)\b/i;
const EXPANSION = /\b(more|expand|show all|see all|view all|show full|continue reading)\b/i;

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

/** Whether a box shows one of several slides at a time. @type {(frame: Element, inner: Element) => boolean} */
function isCarousel(frame, inner) {
  const chain = lineage(inner);
  const between = chain.slice(0, chain.indexOf(frame));
  const marked = [...between, ...lineage(frame).slice(0, 2)].filter((it) => !/^(html|body)$/.test(it.localName));
  if (marked.some((it) => CAROUSEL_WORDS.test(wordsOf(it)) || it.hasAttribute("aria-roledescription"))) return true;
  if (/^(html|body)$/.test(frame.localName)) return false;
  const port = boundsOf(frame);
  const hasArrows = () =>
    [...(frame.parentElement ?? frame).querySelectorAll("button, [role=button]")].some((button) =>
      /^[‹›«»<>←→❮❯]$|\b(next|prev|previous|slide|scroll)\b/i.test(nameOf(button)),
    );
  return between.some((slide) => {
    const [track, box] = [parentOf(slide), boundsOf(slide)];
    const twins = [...(track?.children ?? [])].filter((it) => it.localName === slide.localName);
    const isRow = twins.length > 1 && twins.every((it) => Math.abs(boundsOf(it).top - box.top) < 2);
    if (!track || !isRow || slide.matches("td, th")) return false;
    const { transform, transitionProperty, scrollSnapType } = settingOf(track).style;
    const fills = Math.abs(box.right - box.left - (port.right - port.left)) < 4;
    return fills || transform !== "none" || /transform|left/.test(transitionProperty) || scrollSnapType !== "none" || hasArrows();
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
    return controlsIt || (isBelow && (control.matches("[aria-expanded=false]") || EXPANSION.test(nameOf(control))));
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
  if (isCarousel(frame, element)) return "carousel";
  const isPage = frame === document.documentElement;
  return axis === "y" && !isPage && (fadesOut(frame) || hasExpander(frame)) ? "expander" : undefined;
}

/** The box that scrolls an element up and down. @param {Element} element */
function scrollerOf(element) {
  const scrolls = (/** @type {Element} */ it) =>
    it !== overflowOwner() && /auto|scroll/.test(settingOf(it).style.overflowY) && it.scrollHeight > it.clientHeight + 1;
  return lineage(parentOf(element)).find(scrolls) ?? document.scrollingElement ?? document.documentElement;
}

/** Whether scrolling can bring a part of an element out from under a cover. */
function canScrollFree(/** @type {Element} */ element, /** @type {Box} */ box, /** @type {Element} */ cover) {
  const [own, { pin }, scroller] = [settingOf(element).pin, settingOf(cover), scrollerOf(element)];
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
  const isPile = !!top && !!twin && !!top.classList.length && stepOf(top).split(".")[1] === stepOf(twin).split(".")[1];
  const inCarousel = layers.some((it) => CAROUSEL_WORDS.test(wordsOf(it))) || !!within(element, "[class*=carousel], [class*=swiper]");
  let reason;
  if (isBackdrop ? isVisible || hasDialog() || (atFirst && !atFirst.has(cover)) : isVisible && isPopupOver(cover, element)) reason = "popup";
  else if (canScrollFree(element, box, cover)) reason = "scrolls_free";
  else if (isVisible && (inCarousel || (isPile && !pin))) reason = "pile";
  const isSolid = rgba(style.backgroundColor)[3] >= 240 && layers.every((it) => +settingOf(it).style.opacity > 0.94);
  return {
    by: partOf(cover),
    area: rectOf(overlap(bounds, box)),
    reason,
    visible: isVisible,
    opaque: isSolid,
    flat: style.backgroundImage === "none" && style.backdropFilter === "none",
    pinned: !!pin && !holds(pin, element),
  };
}
