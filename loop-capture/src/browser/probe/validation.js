// @ts-check
// The bubble in which the browser says why it did not submit a form. It is no part of the document,
// and is put in the scene right after its field, where a message of the page's own would be.

/** @type {Event[]} The `invalid` events since the last frame that may raise a bubble. */
let complaints = [];
/** @type {{id: number, textId: number, twin: Twin, value: string, message: string} | null} */
let bubble = null;

/** @param {Event} event */
function noteInvalid(event) {
  if (event.isTrusted) complaints.push(event);
}

function watchValidation() {
  // `checkValidity` fires the same events, one for each field, and shows nothing.
  const owners = [HTMLFormElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement];
  for (const { prototype } of owners) {
    afterCall(prototype, "checkValidity", (self, _, isValid) => {
      const fields = new native.Set(isValid ? [] : self instanceof HTMLFormElement ? self.elements : [self]);
      while (fields.delete(complaints.at(-1)?.target)) complaints.pop();
    });
  }
}

/** Raises the bubble on the field that the browser has focused, and drops it once that is edited or left. */
function pollValidation() {
  const old = bubble;
  const field = /** @type {HTMLInputElement} */ (focusedElement);
  // An event that has been dispatched in a shadow root no longer has a target.
  const raised = complaints.some(({ target, defaultPrevented }) => !defaultPrevented && (target ?? field) === field);
  complaints = [];
  const message = raised || bubble ? field?.validationMessage : "";
  const twin = twins.get(field);
  if (raised && message && twin) bubble = { id: freshId(), textId: freshId(), twin, value: field.value, message };
  else if (bubble && (bubble.twin !== twin || bubble.value !== field.value || !message)) bubble = null;
  if (bubble === old) return;
  if (old) removedIds.push(old.id, old.textId);
  for (const holder of [old?.twin.parent, bubble?.twin.parent]) if (holder) markChanged(holder.node);
}

/** The bubble that was last sent. */
let sentBubble = 0;

/** The nodes of a bubble that is new, as JSON. */
function bubbleNodes() {
  if (!bubble || bubble.id === sentBubble) return [];
  const { id, textId, twin, message } = bubble;
  sentBubble = id;
  const box = boxAt(twin.box.left, twin.box.bottom, 240, 40);
  const attributes = { role: "alert", validation: "" };
  const looks = { floating: true, untouchable: true, font_size: 14, colour: [0, 0, 0, 255] };
  const element = { tag: "div", children: [textId], attributes, ...looks };
  return [
    wireNode(id, twin.parent?.id, true, box, `"",${encode(element)}`),
    wireNode(textId, id, true, box, encode(collapsed(message))),
  ];
}
