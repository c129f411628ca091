// @ts-check
// A busy machine drops frames. What a page has shown for long enough to be painted twice over is
// read even so, or the verdict would depend on the load.

const STALL_MS = 40;
/** A timer this short, or an animation frame, may be about to correct the page before any paint. */
const IMMINENT_MS = 17;

let stallsMatter = false;
let isFrameAsked = false;
let isWatchingStall = false;
let [mutatedAt, mutatedInFrame] = [0, -1];

function watchStalls() {
  stallsMatter = true;
  afterCall(window, "requestAnimationFrame", () => (isFrameAsked = true));
}

function noteUnpainted() {
  [mutatedAt, mutatedInFrame] = [native.now(), frameNumber];
  if (!stallsMatter || isWatchingStall) return;
  isWatchingStall = true;
  // Timers run in order however late they are, so this comes before one that the page set for later.
  native.setTimeout(checkStall, STALL_MS);
}

function checkStall() {
  const waited = native.now() - mutatedAt;
  isWatchingStall = mutatedInFrame === frameNumber && waited < STALL_MS - 1;
  if (isWatchingStall) return void native.setTimeout(checkStall, STALL_MS - waited);
  const isHeldBack = document.hidden || /** @type {any} */ (document).activeViewTransition;
  const mayCorrect = isFrameAsked || [...timers.values()].some(({ delay }) => delay < IMMINENT_MS);
  if (mutatedInFrame === frameNumber && isReady && !isHeldBack && !mayCorrect) readFrame(native.now());
}
