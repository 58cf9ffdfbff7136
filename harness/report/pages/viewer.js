// Plays one fight: the stage, an HP timeline and the controls.

const TIMELINE_HEIGHT = 84;
const FRAMES_PER_MILLISECOND = 60 / 1000;

/** @return {!Promise<!Array<!Array>>} */
async function inflate(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const inflated = new Response(bytes).body.pipeThrough(new DecompressionStream('deflate'));
  return new Response(inflated).json();
}

/** Ten numbers for each fighter, then six for each attack, as pages.cpp writes them. */
function unpackFrame(numbers, actions) {
  const box = (at) =>
      ({left: numbers[at], right: numbers[at + 1], top: numbers[at + 2], bottom: numbers[at + 3]});
  const fighters = [0, 10].map((at) => {
    const [hp, energy, action, key, facingRight, combo] = numbers.slice(at, at + 6);
    return {hp, energy, action: actions[action], key, facingRight, combo, body: box(at + 6)};
  });
  const attacks = [];
  for (let at = 20; at < numbers.length; at += 6) {
    attacks.push({owner: numbers[at], flies: numbers[at + 1], box: box(at + 2)});
  }
  return {fighters, attacks};
}

class Viewer {
  /** @return {!Promise<!Viewer>} */
  static async open(fight) {
    return new Viewer(fight, await inflate(fight.frames), await inflate(fight.notes));
  }

  constructor(fight, packedFrames, notes) {
    this.notes = [0, 1].map((side) => notes.filter(([, whose]) => whose === side));
    const packed = packedFrames.values();
    this.frames = fight.rounds.flatMap(
        (length, round) => Array.from(
            {length},
            (_, number) =>
                ({round: round + 1, number, ...unpackFrame(packed.next().value, fight.actions)})));
    // In time mode HP starts at 0 and falls.
    const highest = Math.max(...fight.start_hp);
    const lowest = highest > 0 ?
        0 :
        this.frames.reduce((low, {fighters}) => Math.min(low, fighters[0].hp, fighters[1].hp), -1);
    this.fight = {...fight, hpRange: [lowest, highest]};
    this.position = 0;
    this.animation = null;
    this.build();
    this.hpLines = this.drawHpLines();
    this.seek(0);
  }

  build() {
    const button = (name, label, title, onclick) =>
        element('button', {class: name, title, onclick}, label);
    const scrub = (event) => {
      if (event.buttons) this.seek(event.offsetX / this.timeline.clientWidth * this.frames.length);
    };
    this.stage = element('canvas', {
      class: 'stage',
      width: STAGE.width,
      height: STAGE.height,
      role: 'img',
      'aria-label': 'The fight'
    });
    this.timeline = element('canvas', {
      class: 'timeline',
      width: STAGE.width,
      height: TIMELINE_HEIGHT,
      title: 'HP over the game',
      onpointerdown: scrub,
      onpointermove: scrub
    });
    this.scrubber = element('input', {
      class: 'scrubber',
      type: 'range',
      max: this.frames.length - 1,
      'aria-label': 'Frame',
      oninput: () => this.seek(this.scrubber.valueAsNumber)
    });
    this.playButton = button('play', 'Play', 'Space', () => this.toggle());
    this.speed = element(
        'select', {class: 'speed', 'aria-label': 'Speed'},
        ...[0.1, 0.25, 0.5, 1, 2, 4, 8].map(
            (speed) => element('option', {value: speed}, `${speed}×`)));
    this.speed.value = 1;
    this.boxes = element(
        'input',
        {class: 'boxes', type: 'checkbox', checked: '', onchange: () => this.seek(this.position)});
    this.readout = element('output');
    const controls = element(
        'div', {class: 'controls'}, this.playButton,
        button('back', '◂ Frame', 'Left arrow', () => this.step(-1)),
        button('forward', 'Frame ▸', 'Right arrow', () => this.step(1)), this.speed,
        element('label', {}, this.boxes, ' Hit and hurt boxes'), this.readout);
    this.noteBoxes = this.notes.map(() => element('pre'));
    const notes =
        this.notes.flat().length > 0 ? [element('div', {class: 'notes'}, ...this.noteBoxes)] : [];
    this.root = element(
        'div', {class: 'viewer', tabindex: -1, onkeydown: (event) => this.onKey(event)}, this.stage,
        this.timeline, this.scrubber, controls, ...notes);
  }

  onKey(event) {
    const stride = event.shiftKey ? 60 : 1;
    const onControl = event.target.matches('button, select, .boxes');
    const action = {
      ' ': !onControl && (() => this.toggle()),
      'ArrowLeft': () => this.step(-stride),
      'ArrowRight': () => this.step(stride),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** @return {!HTMLCanvasElement} */
  drawHpLines() {
    const canvas = element('canvas', {width: STAGE.width, height: TIMELINE_HEIGHT});
    const pen = canvas.getContext('2d');
    const [lowest, highest] = this.fight.hpRange;
    pen.fillStyle = '#0b1620';
    pen.fillRect(0, 0, STAGE.width, TIMELINE_HEIGHT);
    SIDE_COLOURS.forEach((colour, side) => {
      Object.assign(pen, {strokeStyle: colour, lineWidth: 2, fillStyle: '#ffffff30'});
      pen.beginPath();
      this.frames.forEach((frame, index) => {
        const share = Math.max(0, (frame.fighters[side].hp - lowest) / (highest - lowest));
        const point = [this.timelineX(index), 6 + (1 - share) * (TIMELINE_HEIGHT - 12)];
        if (frame.number === 0) {
          pen.fillRect(point[0], 0, 1, TIMELINE_HEIGHT);
          pen.moveTo(...point);
        }
        pen.lineTo(...point);
      });
      pen.stroke();
    });
    return canvas;
  }

  timelineX(index) {
    return index / this.frames.length * STAGE.width;
  }

  /** The position is fractional, so that slow speeds add up. */
  seek(position) {
    this.position = Math.max(0, Math.min(this.frames.length - 1, position));
    const index = Math.floor(this.position);
    const frame = this.frames[index];
    drawStage(this.stage.getContext('2d'), this.fight, frame, this.boxes.checked);
    const pen = this.timeline.getContext('2d');
    pen.drawImage(this.hpLines, 0, 0);
    pen.fillStyle = TEXT_COLOUR;
    pen.fillRect(this.timelineX(index) - 1, 0, 2, TIMELINE_HEIGHT);
    this.scrubber.value = index;
    this.noteBoxes.forEach((box, side) => {
      const [at, , text] = this.notes[side].findLast(([noted]) => noted <= index) ?? [-1];
      const number = frame.number - (index - at);
      box.textContent = text && number >= 0 ? `P${side + 1}, on frame ${number}: ${text}` : '';
    });
    this.readout.value = `Round ${frame.round}, frame ${frame.number}, HP ${
        frame.fighters[0].hp} to ${frame.fighters[1].hp}`;
  }

  step(frames) {
    this.pause();
    this.seek(Math.floor(this.position) + frames);
  }

  toggle() {
    if (this.animation !== null) return this.pause();
    if (this.position === this.frames.length - 1) this.seek(0);
    this.playButton.textContent = 'Pause';
    let before = performance.now();
    this.animation = setInterval(() => {
      const now = performance.now();
      this.seek(this.position + (now - before) * FRAMES_PER_MILLISECOND * this.speed.value);
      before = now;
      if (this.position === this.frames.length - 1) this.pause();
    }, 1 / FRAMES_PER_MILLISECOND);
  }

  pause() {
    clearInterval(this.animation);
    this.animation = null;
    this.playButton.textContent = 'Play';
  }
}
