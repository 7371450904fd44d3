// One tap is one action. A tap that repeats the last, before its result can have been seen, reaches nothing:
// neither the same control, nor whatever has taken its place.

// How long a tap lasts after the finger has lifted, and after its answer or a repeat of it.
const [AFTER_TAP, AFTER_MORE] = [450, 330];
// How far a finger strays, in pixels. Holes are closer together than that, and the next hole is another tap.
const [STRAY, STRAY_ON_BOARD] = [40, 12];

let last = null;
let isRepeat = false;
let isKeyed = false;

// Typing, stepping and the virtual table's wood are meant to be repeated.
const isGuarded = (node) => node.closest("dialog, [data-one-tap]") && !node.closest("[data-repeats], [type=text]");

function tapOf({ type, target, clientX: x, clientY: y, timeStamp }) {
  const place = type.startsWith("pointer") ? { x, y, stray: target.closest(".board") ? STRAY_ON_BOARD : STRAY } : {};
  const control = target.closest("button, label, summary, a, #die");
  return { ...place, control, guarded: isGuarded(target), byKey: type === "keydown", until: timeStamp + AFTER_TAP, awaited: 0 };
}

function repeats(event) {
  const tap = tapOf(event);
  if (!last || !(last.awaited || event.timeStamp < last.until) || !(last.guarded || tap.guarded)) return false;
  return (tap.control && tap.control === last.control) || (tap.byKey && last.byKey) || Math.hypot(tap.x - last.x, tap.y - last.y) < last.stray;
}

function record(event) {
  if (isRepeat && last) last.until = Math.max(last.until, event.timeStamp + AFTER_MORE);
  else last = tapOf(event);
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// The next tap is meant, however soon it comes.
export const endTap = () => (last = null);

// The tap that sent `request` lasts until it is answered.
export async function untilAnswered(request) {
  const tap = last;
  if (!tap) return request;
  tap.awaited++;
  const answer = await request;
  tap.awaited--;
  tap.until = Math.max(tap.until, performance.now() + AFTER_MORE);
  return answer;
}

const on = (types, listener) => types.split(" ").forEach((type) => addEventListener(type, listener, { capture: true, passive: false }));

on("pointerdown", (event) => (isRepeat = repeats(event)));
on("pointerup", record);
on("pointerdown pointerup touchstart mousedown", (event) => isRepeat && swallow(event));
on("keydown keyup", (event) => {
  isKeyed = true;
  setTimeout(() => (isKeyed = false));
  if (event.key !== "Enter" && event.key !== " ") return event.type === "keydown" && (last = null);
  if (event.type === "keydown") {
    isRepeat = repeats(event) || (event.repeat && isGuarded(event.target));
    record(event);
  }
  if (isRepeat) swallow(event);
});
on("click", (event) => {
  if (!event.detail) {
    // A screen reader clicks with no pointer or key.
    if (isKeyed || !event.target.closest("button")) return;
    isRepeat = repeats(event);
    record(event);
  }
  if (isRepeat) swallow(event);
});
