// A stick and three buttons on the screen. They are shown only where there is a touch screen.

// Of the stick's radius. A thumb must be able to rest on a diagonal.
const TOUCH_THRESHOLD = 0.33;

/** `onChange` is given the bits of all that is being touched. @return {!HTMLElement} */
function touchPad(onChange) {
  const fingers = new Map();
  const report = () => onChange([...fingers.values()].reduce((all, bits) => all | bits, 0));
  const control = (name, bitsAt, ...children) => {
    const follow = (event) => {
      if (event.type === 'pointermove' && !fingers.has(event.pointerId)) return;
      if (event.isTrusted) event.currentTarget.setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, bitsAt(event));
      report();
    };
    const lift = (event) => {
      fingers.delete(event.pointerId);
      report();
    };
    return element(
        'div', {
          class: name,
          onpointerdown: follow,
          onpointermove: follow,
          onpointerup: lift,
          onpointercancel: lift,
          oncontextmenu: (event) => event.preventDefault()
        },
        ...children);
  };
  const tilt = ({clientX, clientY, currentTarget}) => {
    const {x, y, width, height} = currentTarget.getBoundingClientRect();
    return bitsOfTilt(
        2 * (clientX - x) / width - 1, 2 * (clientY - y) / height - 1, TOUCH_THRESHOLD);
  };
  const button = (name) =>
      control(`touch-button ${name}`, () => KEY_BITS[name], name.toUpperCase());
  return element(
      'div', {class: 'touch-pad'},
      control('stick', tilt, ...[...'↖↑↗← →↙↓↘'].map((arrow) => element('span', {}, arrow))),
      element('div', {class: 'touch-buttons'}, ...['a', 'b', 'c'].map(button)));
}
