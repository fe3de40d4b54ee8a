import { type PointerEvent, type RefObject, useEffect, useRef, useState } from "react";
import { type View, zoomed } from "../../../src/charts/zoom.ts";

export interface Zoom {
  first: number;
  last: number;
  ref: RefObject<HTMLDivElement | null>;
  /** Where a pointer is, from 0 at the first place on show to 1 at the last. */
  shareAt(clientX: number): number;
  zoom(factor: number, was: number, is?: number): void;
  press(event: PointerEvent): void;
  /** Whether the move was a pinch or a drag. */
  follow(event: PointerEvent): boolean;
  release(event: PointerEvent): void;
}

/** Two fingers pinch and slide, a mouse drags, and the wheel zooms with Ctrl, which is also a trackpad's pinch. */
export function useZoom(count: number, gutter: number, atFirst = count): Zoom {
  const ref = useRef<HTMLDivElement>(null);
  const pressed = useRef(new Map<number, number>());
  const [chosen, choose] = useState<View | null>(null);
  // Fitted each time, since the chart may have grown or shrunk.
  const fitted = (view: View | null): View => zoomed(view ?? [Math.max(0, count - atFirst), count - 1], count, 1, 0);
  const [first = 0, last = 0] = fitted(chosen).map(Math.round);
  const zoom: Zoom["zoom"] = (...move) => choose((view) => zoomed(fitted(view), count, ...move));

  function shareAt(clientX: number): number {
    const { left = 0, width = 1 } = ref.current?.getBoundingClientRect() ?? {};
    return (clientX - left) / (width - gutter);
  }

  // React listens to the wheel passively, and could not keep the whole page from zooming.
  useEffect(() => {
    const listening = new AbortController();
    const turn = (event: WheelEvent): void => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoom(Math.exp(Math.max(-40, Math.min(40, event.deltaY)) / 100), shareAt(event.clientX));
    };
    ref.current?.addEventListener("wheel", turn, { passive: false, signal: listening.signal });
    return () => listening.abort();
  });

  function follow({ pointerId, pointerType, clientX }: PointerEvent): boolean {
    const [was, is] = [pressed.current.get(pointerId), shareAt(clientX)];
    if (was === undefined) return false;
    pressed.current.set(pointerId, is);
    const [, other] = [...pressed.current].find(([id]) => id !== pointerId) ?? [];
    const apart = (share: number): number => Math.max(0.05, Math.abs(share - (other ?? 0)));
    if (other !== undefined) zoom(apart(was) / apart(is), (was + other) / 2, (is + other) / 2);
    else if (pointerType === "mouse") zoom(1, was, is);
    return other !== undefined;
  }

  return {
    first,
    last,
    ref,
    shareAt,
    zoom,
    follow,
    press: ({ pointerId, clientX }) => pressed.current.set(pointerId, shareAt(clientX)),
    release: ({ pointerId }) => pressed.current.delete(pointerId),
  };
}
