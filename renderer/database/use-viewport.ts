import { useElementSize } from '@mantine/hooks';
import { type ComponentProps, useState } from 'react';
import type { Size } from './diagram-layout.ts';

const MARGIN = 18;
const CONTROLS = 20;
const KEY_STEP = 60;
const ZOOM_STEP = 1.25;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

interface View {
  x: number;
  y: number;
  scale: number;
}

interface Viewport {
  transform: string;
  /** For the element that frames the content. */
  frame: ComponentProps<'div'>;
  zoom(steps: number): void;
  refit(): void;
}

/** Pans by dragging or the arrow keys, and zooms by the wheel or + and -. Until then, the content fits. */
export function useViewport(content: Size): Viewport {
  const { ref, width, height } = useElementSize<HTMLDivElement>();
  const [moved, setMoved] = useState<View>();
  const room = Math.min(
    (width - 2 * MARGIN) / content.width,
    (height - 2 * MARGIN - CONTROLS) / content.height,
  );
  const scale = Math.max(0.05, Math.min(1, room));
  const fitted = {
    scale,
    x: (width - content.width * scale) / 2,
    y: (height - CONTROLS - content.height * scale) / 2,
  };
  const view = moved ?? fitted;

  const pan = (right: number, down: number): void =>
    setMoved((now = fitted) => ({ ...now, x: now.x + right, y: now.y + down }));
  const zoom = (steps: number, x = width / 2, y = height / 2): void =>
    setMoved((now = fitted) => {
      const by = Math.max(scale / 2, Math.min(2.5, now.scale * ZOOM_STEP ** steps)) / now.scale;
      return { scale: now.scale * by, x: x - (x - now.x) * by, y: y - (y - now.y) * by };
    });

  return {
    transform: `translate(${view.x} ${view.y}) scale(${view.scale})`,
    zoom,
    refit: () => setMoved(undefined),
    frame: {
      ref,
      tabIndex: 0,
      onPointerMove({ buttons, movementX, movementY, currentTarget, pointerId }) {
        if (buttons !== 1) return;
        // Once captured, letting go is no click. A hand that only trembles still clicks.
        if (Math.hypot(movementX, movementY) > 2) currentTarget.setPointerCapture(pointerId);
        pan(movementX, movementY);
      },
      onWheel({ deltaY, clientX, clientY, currentTarget }) {
        const { left, top } = currentTarget.getBoundingClientRect();
        zoom(-deltaY / 120, clientX - left, clientY - top);
      },
      onKeyDown({ key, ctrlKey, metaKey }) {
        const arrow = ARROWS[key];
        if (ctrlKey || metaKey) return;
        if (arrow) pan(arrow[0] * KEY_STEP, arrow[1] * KEY_STEP);
        else if (['+', '=', '-'].includes(key)) zoom(key === '-' ? -1 : 1);
      },
    },
  };
}
