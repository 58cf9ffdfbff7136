// A keyboard and any gamepads, as the bits of one key.

const KEYBOARD_BITS = {
  ArrowLeft: 16,
  ArrowRight: 32,
  ArrowUp: 64,
  ArrowDown: 8,
  KeyZ: 1,
  KeyX: 2,
  KeyC: 4,
  KeyA: 16,
  KeyD: 32,
  KeyW: 64,
  KeyS: 8,
  KeyJ: 1,
  KeyK: 2,
  KeyL: 4,
};
// By the buttons' numbers in the standard layout.
const GAMEPAD_BITS = {
  0: 1,
  1: 2,
  2: 4,
  3: 4,
  12: 64,
  13: 8,
  14: 16,
  15: 32
};
const GAMEPAD_START = 9;
const STICK_THRESHOLD = 0.5;

class Controller {
  /** `isWanted` says whether keys are the game's, and not the page's. */
  constructor({isWanted, onChange, onStart}) {
    Object.assign(
        this, {onChange, onStart, codes: new Set(), padBits: 0, startHeld: false, bits: 0});
    addEventListener('keydown', (event) => {
      if (!isWanted() || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.code === 'Escape') onStart();
      if (!(event.code in KEYBOARD_BITS)) return;
      event.preventDefault();
      this.codes.add(event.code);
      this.update();
    });
    addEventListener('keyup', (event) => {
      this.codes.delete(event.code);
      this.update();
    });
    addEventListener('blur', () => {
      this.codes.clear();
      this.update();
    });
  }

  /** Gamepads send no events, so call this on every frame. */
  poll() {
    const pads = [...navigator.getGamepads?.() ?? []].filter(Boolean);
    this.padBits = 0;
    for (const {buttons, axes: [x, y]} of pads) {
      for (const [number, bit] of Object.entries(GAMEPAD_BITS)) {
        if (buttons[number]?.pressed) this.padBits |= bit;
      }
      for (const [tilt, bit] of [[-x, 16], [x, 32], [-y, 64], [y, 8]]) {
        if (tilt > STICK_THRESHOLD) this.padBits |= bit;
      }
    }
    const startHeld = pads.some(({buttons}) => buttons[GAMEPAD_START]?.pressed);
    if (startHeld && !this.startHeld) this.onStart();
    this.startHeld = startHeld;
    this.update();
  }

  update() {
    const before = this.bits;
    this.bits = [...this.codes].reduce((bits, code) => bits | KEYBOARD_BITS[code], this.padBits);
    if (this.bits !== before) this.onChange(this.bits, this.bits & ~before);
  }
}
