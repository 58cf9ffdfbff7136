// A character's moves, as move_guide.cpp describes them, under the reader's own keys.

const MOVE_GROUPS = ['Attacks', 'Special moves', 'Moving and guarding', 'In the air'];

/** @return {string} */
function controlsText(labels, device) {
  const {left, down, up, right, a, b, c} = labels;
  const steering = {touch: 'the stick on the left', gamepad: 'the stick or the pad'}[device] ??
      `${left} ${down} ${up} ${right}`;
  return `Move, jump and crouch with ${steering}. ${a} is a light attack, ${
      b} is a heavy one, and ${
      c} is only for the super move. Hold away from your opponent to guard.`;
}

class MoveList {
  constructor(moves, character) {
    Object.assign(this, {moves, character, shown: ''});
    this.root = element('aside', {class: 'moves'});
  }

  show(labels, device, facingRight) {
    const wanted = JSON.stringify([labels, device, facingRight]);
    if (wanted === this.shown) return;
    this.shown = wanted;
    const buttons = {[KEY_BITS.a]: labels.a, [KEY_BITS.b]: labels.b, [KEY_BITS.c]: labels.c};
    const row = ({name, arrows, button, description, damage}) => element(
        'tr', {title: name},
        element(
            'td', {class: 'short'},
            [arrows[Number(facingRight)], buttons[button]].filter(Boolean).join(' ')),
        element('td', {}, description), element('td', {}, damage ? `${damage}` : ''));
    const table = (group) => element(
        'table', {},
        element('tr', {}, ...['keys', 'move', 'damage'].map((text) => element('th', {}, text))),
        ...this.moves.filter((move) => move.group === group).map(row));
    const {scrollTop} = this.root;
    this.root.replaceChildren(
        element('h2', {}, `Moves of ${this.character}`),
        element('p', {}, controlsText(labels, device)),
        element(
            'p', {},
            `The arrows follow the way that you face, which is now ${
                facingRight ? 'right' : 'left'}.`),
        ...MOVE_GROUPS.flatMap((group) => [element('h3', {}, group), table(group)]));
    this.root.scrollTop = scrollTop;
  }
}
