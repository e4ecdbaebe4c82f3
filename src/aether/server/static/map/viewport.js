// Panning and zooming a drawing inside a frame, by pointer, wheel or keyboard.

import { useLayoutEffect, useMemo, useRef } from "../lib/ui.js";

const STEP = 60;
const CLICK_SLACK = 5;

export function useViewport() {
  const [frame, canvas] = [useRef(), useRef()];
  const view = useMemo(() => new Viewport(frame, canvas), []);
  useLayoutEffect(() => view.attach(), []);
  return view;
}

class Viewport {
  constructor(frame, canvas) {
    Object.assign(this, { frame, canvas });
  }

  attach() {
    const options = { canvas: true, minScale: 0.08, maxScale: 2, step: 0.25, handleStartEvent: (event) => (this.pressed = event) };
    this.panzoom = window.Panzoom(this.canvas.current, options);
    this.frame.current.addEventListener("wheel", this.panzoom.zoomWithWheel);
    return () => this.panzoom.destroy();
  }

  // A drag that began on a room ends in a click on it.
  wasDragged = (click) => click.detail > 0 && Math.hypot(click.clientX - this.pressed?.clientX, click.clientY - this.pressed?.clientY) > CLICK_SLACK;

  get scale() {
    return this.panzoom.getScale();
  }

  scaleToFit({ width, height }) {
    const { clientWidth, clientHeight } = this.frame.current;
    return Math.min(clientWidth / width, clientHeight / height, 1);
  }

  // Brings a box as near the middle of the frame as it can be without showing more than the `whole` drawing.
  // The canvas is as large as the frame, and scales about its middle.
  centre(box, scale, whole = box) {
    const { clientWidth, clientHeight } = this.frame.current;
    function shift(frame, start = 0, length, extent) {
      const margin = Math.min(frame / scale, extent) / 2;
      return frame / 2 - Math.min(Math.max(start + length / 2, margin), extent - margin);
    }
    this.panzoom.zoom(scale);
    this.panzoom.pan(shift(clientWidth, box.x, box.width, whole.width), shift(clientHeight, box.y, box.height, whole.height));
  }

  zoomIn = () => this.panzoom.zoomIn({ animate: false });
  zoomOut = () => this.panzoom.zoomOut({ animate: false });

  press = (event) => {
    const step = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    const far = STEP / this.panzoom.getScale();
    if (step) this.panzoom.pan(step[0] * far, step[1] * far, { relative: true });
    else if ("+=".includes(event.key)) this.zoomIn();
    else if (event.key === "-") this.zoomOut();
    else return;
    event.preventDefault();
  };
}
