// One frame of a fight: the stage, with gauges above it and keys below. Those are text, so that
// they stay legible at any size.

const MAX_ENERGY = 300;
const BLOW_SHOWN_FRAMES = 90;
const KEY_CAPS = [
  ['left', '←', 16], ['down', '↓', 8], ['up', '↑', 64], ['right', '→', 32], ['a', 'A', 1],
  ['b', 'B', 2], ['c', 'C', 4]
];

class Gauges {
  constructor(fight, side, nameOf) {
    this.timeMode = fight.time_mode;
    this.nameOf = (action) => nameOf(side, action);
    const name = `${fight.names[side]} · ${fight.characters[side]}`;
    const bar = (kind, filled, value) =>
        element('div', {class: `meter ${kind}`}, element('span', {class: 'bar'}, filled), value);
    [this.hpBar, this.hp, this.energyBar, this.energy] =
        ['i', 'b', 'i', 'b'].map((tag) => element(tag));
    this.top = element(
        'div', {class: `gauges p${side + 1}`}, element('div', {class: 'name', title: name}, name),
        bar('hp', this.hpBar, this.hp), bar('energy', this.energyBar, this.energy));
    this.caps = KEY_CAPS.map(([, label]) => element('kbd', {}, label));
    this.action = element('span', {class: 'action'});
    this.blow = element('div', {class: 'blow'});
    this.bottom = element(
        'div', {class: `doings p${side + 1}`},
        element(
            'div', {class: 'keys'}, element('span', {class: 'caps'}, ...this.caps), this.action),
        this.blow);
  }

  show(fighter, blow, [lowest, highest]) {
    const scale = (share) => `scaleX(${Math.max(0, Math.min(1, share))})`;
    this.hpBar.style.transform = scale((fighter.hp - lowest) / (highest - lowest));
    this.energyBar.style.transform = scale(fighter.energy / MAX_ENERGY);
    setText(this.hp, this.timeMode ? `${- fighter.hp} HP lost` : `${Math.max(0, fighter.hp)} HP`);
    setText(this.energy, `${fighter.energy} energy`);
    this.caps.forEach(
        (cap, i) => cap.classList.toggle('held', (fighter.key & KEY_CAPS[i][2]) !== 0));
    setText(this.action, this.nameOf(fighter.action) ?? '');
    this.blow.classList.toggle('past', blow?.age > 0);
    if (!(blow?.age < BLOW_SHOWN_FRAMES)) return setText(this.blow, '');
    const count = fighter.combo > 1 ? ` (${fighter.combo} in a row)` : '';
    const when = blow.age > 0 ? `${(Math.ceil(blow.age / 6) / 10).toFixed(1)} s ago: ` : '';
    setText(this.blow, when + blowText(blow, this.nameOf(blow.action)) + count);
  }
}

class Stage {
  /**
   * `nameOf` gives the name to show for a side's action. With `roundFrames` the clock counts down,
   * and without it up.
   */
  constructor(fight, {nameOf = (side, action) => action, rounds, roundFrames} = {}) {
    Object.assign(this, {rounds, roundFrames});
    this.gauges = [0, 1].map((side) => new Gauges(fight, side, nameOf));
    this.canvas = element('canvas', {
      class: 'stage',
      width: STAGE.width,
      height: STAGE.height,
      role: 'img',
      'aria-label': 'The fight'
    });
    this.round = element('span');
    this.seconds = element('b', {title: roundFrames ? 'Seconds left' : 'Seconds played'});
    this.score = element('span', {class: 'score', title: 'Rounds won'});
    this.banner = element('div', {class: 'banner', role: 'status'});
    const [p1, p2] = this.gauges;
    const mode = fight.time_mode ?
        [element(
            'span', {class: 'mode', title: 'HP falls from 0, and nobody is knocked out'},
            'Time mode')] :
        [];
    this.root = element(
        'div', {class: 'game-view'},
        element(
            'div', {class: 'hud'}, p1.top,
            element('div', {class: 'clock'}, this.round, this.seconds, this.score, ...mode),
            p2.top),
        element('div', {class: 'stage-frame'}, this.canvas, this.banner),
        element('div', {class: 'foot'}, p1.bottom, p2.bottom));
  }

  show(frame, {blows, score, hpRange, boxes, art, beliefs = []}) {
    const pen = this.canvas.getContext('2d');
    drawStage(pen, frame, blows, boxes, art);
    for (const belief of beliefs) drawBelief(pen, belief);
    this.gauges.forEach((gauges, side) => gauges.show(frame.fighters[side], blows[side], hpRange));
    setText(this.round, `Round ${frame.round}${this.rounds ? ` of ${this.rounds}` : ''}`);
    setText(this.score, `Won ${score.join('–')}`);
    setText(
        this.seconds,
        this.roundFrames ? `${Math.ceil((this.roundFrames - frame.number - 1) / 60)}` :
                           (Math.max(0, frame.number) / 60).toFixed(1));
  }

  labelKeys(side, labels) {
    this.gauges[side].caps.forEach((cap, i) => setText(cap, labels[KEY_CAPS[i][0]]));
  }

  announce(text) {
    setText(this.banner, text);
  }
}
