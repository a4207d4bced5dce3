// Turning pointers and the wheel into taps, strokes, pans and zooms.

import type { Point } from "./camera";

export interface Listener {
  /** Whether one pointer draws. Then it takes two fingers, or Shift, to pan. */
  isDrawing(): boolean;
  move(shift: Point, factor: number, at: Point): void;
  tap(at: Point): void;
  draw(from: Point, to: Point): void;
  endDrawing(isKept: boolean): void;
}

/** How far a pointer may wander in a tap. */
const TAP_PIXELS = 8;

export function watchGestures(element: HTMLElement, listener: Listener): void {
  const pointers = new Map<number, Point>();
  let state: "tapping" | "drawing" | "moving" = "moving";
  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button === 2) return;
    const at = pointOf(event);
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at);
    if (pointers.size > 1 || event.shiftKey || event.button !== 0) {
      if (state === "drawing") listener.endDrawing(false);
      state = "moving";
    } else {
      state = listener.isDrawing() ? "drawing" : "tapping";
      if (state === "drawing") listener.draw(at, at);
    }
  });

  element.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    const to = pointOf(event);
    if (!from || (state === "tapping" && distance(from, to) < TAP_PIXELS)) return;
    pointers.set(event.pointerId, to);
    if (state === "drawing") {
      listener.draw(from, to);
      return;
    }
    state = "moving";
    const shift = { x: (to.x - from.x) / pointers.size, y: (to.y - from.y) / pointers.size };
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const middle = { x: (from.x + other.x) / 2, y: (from.y + other.y) / 2 };
      listener.move(
        shift,
        Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1),
        middle,
      );
    } else {
      listener.move(shift, 1, to);
    }
  });

  const onEnd = (event: PointerEvent) => {
    if (!pointers.delete(event.pointerId)) return;
    const isMeant = event.type === "pointerup";
    if (state === "drawing") listener.endDrawing(isMeant);
    if (state === "tapping" && isMeant) listener.tap(pointOf(event));
    state = "moving";
  };
  element.addEventListener("pointerup", onEnd);
  element.addEventListener("pointercancel", onEnd);

  // The wheel scrolls the page until the board is clicked. A pinch on a touchpad comes with Ctrl.
  const onWheel = (event: WheelEvent) => {
    if (!event.ctrlKey && !event.metaKey && document.activeElement !== element) return;
    event.preventDefault();
    const steps = Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 25);
    listener.move({ x: 0, y: 0 }, Math.exp(-steps / 100), pointOf(event));
  };
  element.addEventListener("wheel", onWheel, { passive: false });
}

export function distance(one: Point, other: Point): number {
  return Math.hypot(one.x - other.x, one.y - other.y);
}
