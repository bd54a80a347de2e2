// After a removal the next row slides under the finger, so a double tap would take that too.

const DOUBLE_TAP_MS = 500;

let lastTap = -Infinity;

/** A click handler that ignores the second tap of a double tap. */
export function once(act: () => void): (event: MouseEvent) => void {
  return (event) => {
    const isRepeat = event.timeStamp - lastTap < DOUBLE_TAP_MS;
    if (isRepeat) return;
    lastTap = event.timeStamp;
    act();
  };
}
