// A keyboard, any gamepads and the touch pad, as the bits of one key.

const KEY_BITS = {
  a: 1,
  b: 2,
  c: 4,
  down: 8,
  left: 16,
  right: 32,
  up: 64
};
// Codes are places on the keyboard, so the letters on those keys depend on its layout.
const KEYBOARDS = {
  arrows: {
    left: 'ArrowLeft',
    down: 'ArrowDown',
    up: 'ArrowUp',
    right: 'ArrowRight',
    a: 'KeyZ',
    b: 'KeyX',
    c: 'KeyC'
  },
  letters: {left: 'KeyA', down: 'KeyS', up: 'KeyW', right: 'KeyD', a: 'KeyJ', b: 'KeyK', c: 'KeyL'},
};
const KEYBOARD_KEYS = new Map(Object.entries(KEYBOARDS).flatMap(
    ([device, codes]) =>
        Object.entries(codes).map(([name, code]) => [code, {device, bit: KEY_BITS[name]}])));
const ARROW_LABELS = {
  left: '←',
  down: '↓',
  up: '↑',
  right: '→'
};
// By the buttons' numbers in the standard layout.
const GAMEPAD_BUTTONS = {
  0: 'a',
  1: 'b',
  2: 'c',
  3: 'c',
  12: 'up',
  13: 'down',
  14: 'left',
  15: 'right'
};
const GAMEPAD_START = 9;
const STICK_THRESHOLD = 0.5;

/** @return {number} The directions of a stick that is tilted this far, from -1 to 1. */
function bitsOfTilt(x, y, threshold) {
  return [[-x, 'left'], [x, 'right'], [-y, 'up'], [y, 'down']].reduce(
      (bits, [tilt, name]) => tilt > threshold ? bits | KEY_BITS[name] : bits, 0);
}

class Controller {
  /** `isWanted` says whether keys are the game's, and not the page's. */
  constructor({isWanted, onChange, onStart}) {
    Object.assign(
        this,
        {onChange, onStart, codes: new Set(), padBits: 0, touchBits: 0, startHeld: false, bits: 0});
    // The one whose buttons were pressed last.
    this.device = matchMedia('(pointer: coarse)').matches ? 'touch' : 'arrows';
    // Only some browsers tell the layout. In the others each letter is learned when it is pressed.
    this.letters = new Map();
    navigator.keyboard?.getLayoutMap?.().then(
        (layout) => this.letters = new Map([...layout, ...this.letters]));
    addEventListener('keydown', (event) => {
      if (!isWanted() || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.code === 'Escape' && !event.repeat) onStart();
      if (!KEYBOARD_KEYS.has(event.code)) return;
      event.preventDefault();
      if (event.key.length === 1) this.letters.set(event.code, event.key);
      const {device, bit} = KEYBOARD_KEYS.get(event.code);
      if (bit <= KEY_BITS.c || !(this.device in KEYBOARDS)) this.device = device;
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

  /** @return {!Object<string, string>} What is printed on each of a device's keys. */
  labels(device = this.device) {
    if (device === 'touch') return {...ARROW_LABELS, a: 'A', b: 'B', c: 'C'};
    if (device === 'gamepad') return {...ARROW_LABELS, a: 'Ⓐ', b: 'Ⓑ', c: 'Ⓧ'};
    const label = ([name, code]) => code.startsWith('Key') ?
        (this.letters.get(code) ?? code.slice(3)).toUpperCase() :
        ARROW_LABELS[name];
    return Object.fromEntries(
        Object.entries(KEYBOARDS[device]).map((entry) => [entry[0], label(entry)]));
  }

  /** Gamepads send no events, so call this on every frame. */
  poll() {
    const pads = [...navigator.getGamepads?.() ?? []].filter(Boolean);
    this.padBits = 0;
    for (const {buttons, axes: [x, y]} of pads) {
      for (const [number, name] of Object.entries(GAMEPAD_BUTTONS)) {
        if (buttons[number]?.pressed) this.padBits |= KEY_BITS[name];
      }
      this.padBits |= bitsOfTilt(x, y, STICK_THRESHOLD);
    }
    if (this.padBits) this.device = 'gamepad';
    const startHeld = pads.some(({buttons}) => buttons[GAMEPAD_START]?.pressed);
    if (startHeld && !this.startHeld) this.onStart();
    this.startHeld = startHeld;
    this.update();
  }

  touch(bits) {
    this.touchBits = bits;
    if (bits) this.device = 'touch';
    this.update();
  }

  update() {
    const before = this.bits;
    this.bits = [...this.codes].reduce(
        (bits, code) => bits | KEYBOARD_KEYS.get(code).bit, this.padBits | this.touchBits);
    if (this.bits !== before) this.onChange(this.bits, this.bits & ~before);
  }
}
