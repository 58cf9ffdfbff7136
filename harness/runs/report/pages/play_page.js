// The page of `icebreaker play`. It only draws and sends keys: page_connection.cpp is the other
// end.

const HINT_SHOWN_FRAMES = 150;
const STUCK_BOT_FRAMES = 30;
// Longer than the pause between two rounds, in which no frame is sent.
const SILENCE_MILLISECONDS = 3500;

class PlayPage {
  constructor() {
    Object.assign(
        this,
        {fight: null, frame: null, drawn: null, blows: [], hint: null, paused: false, games: []});
    this.heardAt = this.startedAt = null;
    document.title = 'Icebreaker: play';
    this.speakers = new Speakers();
    this.controller = new Controller({
      isWanted: () => this.fight !== null,
      onChange: (key, pressed) => {
        this.send({key});
        this.speakers.wake();
        if (pressed && this.paused && this.fight) this.pause(false);
      },
      onStart: () => this.fight ? this.pause(!this.paused) : this.start(),
    });
    this.build();
    addEventListener('blur', () => this.fight && this.pause(true));
    this.socket = new WebSocket(`ws://${location.host}/`);
    this.socket.onmessage = ({data}) => this.receive(JSON.parse(data));
    this.socket.onclose = () => this.lost();
    this.animate();
  }

  build() {
    this.menu = new PlayMenu(() => this.start());
    this.pauseButton =
        element('button', {class: 'pause', onclick: () => this.pause(!this.paused)}, 'Pause');
    this.boxes = element('input', {type: 'checkbox'});
    this.sound = element('input', {class: 'sound', type: 'checkbox', checked: ''});
    remember([...this.menu.inputs, this.boxes, this.sound]);
    this.menu.showStrength();
    this.controls = element(
        'div', {class: 'controls'}, this.pauseButton,
        element('button', {class: 'give-up', onclick: () => this.send({give_up: 1})}, 'Give up'),
        element('label', {}, this.boxes, ' Hitboxes'), element('label', {}, this.sound, ' Sound'));
    this.advice = element('p', {class: 'advice', role: 'status'});
    this.touchPad = touchPad((bits) => this.controller.touch(bits));
    this.body = element('div', {class: 'viewer'}, this.menu.root);
    const main = document.querySelector('main');
    main.classList.add('wide');
    main.append(element(
        'div', {class: 'theatre'}, element('header', {}, element('h1', {}, 'Fight a bot')),
        this.body));
  }

  send(message) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  start() {
    if (this.menu.startButton.disabled) return;
    this.menu.startButton.disabled = true;
    this.startedAt = performance.now();
    this.speakers.wake();
    this.send({...this.menu.choice, key: this.controller.bits});
    this.pause(false);
  }

  pause(paused) {
    this.paused = paused;
    this.heardAt = performance.now();
    this.send({paused: Number(paused)});
    setText(this.pauseButton, paused ? 'Resume' : 'Pause');
  }

  receive(message) {
    this.heardAt = performance.now();
    if (message.kind === 'welcome') {
      this.showMenu();
      if (message.playing) this.pause(true);
    } else if (message.kind === 'begin') {
      this.begin(message);
    } else if (message.kind === 'frame') {
      this.take(message);
    } else if (message.kind === 'end') {
      this.menu.showGames(this.games = message.games, true);
      this.showMenu();
    } else if (message.kind === 'displaced') {
      this.close('Another tab has the game now. Reload this one to take it back.');
    } else {
      this.menu.showGames(message.games, false);
      this.close('The program has stopped. To play again, start it again.');
    }
  }

  begin({fight, moves, art, side, rounds, round_frames: roundFrames, plain_names: plainNames}) {
    const nameOf = (whose, action) => plainNames[whose][fight.actions.indexOf(action)];
    // The game waits for a frame to be drawn, and so for its pictures.
    Object.assign(this, {
      fight,
      side,
      frame: null,
      stage: new Stage(fight, {nameOf, rounds, roundFrames}),
      moves: new MoveList(moves, fight.characters[side]),
      art: art.files.length ? null : {}
    });
    if (!this.art)
      openArt(art).catch(() => ({})).then((opened) => this.fight === fight && (this.art = opened));
    this.controller.touch(0);
    this.body.replaceChildren(
        element(
            'div', {class: 'screen live'}, this.stage.root, this.advice, this.touchPad,
            this.controls),
        this.moves.root);
  }

  take(frame) {
    if (frame.number < 0) Object.assign(this, {blows: [], hint: null});
    for (const blow of frame.blows.map((each) => unpackBlow(each, this.fight.actions)))
      this.blows[blow.side] = blow;
    if (frame.hint) this.hint = frame;
    if (frame.sound && this.sound.checked) this.speakers.play(frame.sound);
    this.frame = {...frame, ...unpackFrame(frame.numbers, this.fight.actions)};
  }

  showMenu() {
    Object.assign(this, {fight: null, frame: null, startedAt: null});
    this.menu.startButton.disabled = false;
    this.body.replaceChildren(this.menu.root);
    this.menu.startButton.focus();
  }

  close(...reason) {
    this.socket.onclose = null;
    this.socket.close();
    this.showMenu();
    this.menu.startButton.disabled = true;
    this.menu.close(...reason);
  }

  // It was killed, or a tunnel has closed.
  lost() {
    this.menu.showGames(this.games, false);
    this.close(
        'The program has stopped, or the connection to it is lost. Every round that was finished is in a replay in ',
        element('code', {}, pageData.folder), '.');
  }

  /** @return {string} */
  loadingText() {
    const seconds = Math.floor((performance.now() - (this.startedAt ?? this.heardAt)) / 1000);
    return `The bot is loading${seconds > 0 ? ` (${seconds} s)` : ''}`;
  }

  /** @return {string} */
  bannerText() {
    const {frame} = this;
    if (this.paused) return 'Paused. Press any game key to go on.';
    if (!frame) return this.loadingText();
    if (frame.is_last) return roundResultText(this.fight, frame);
    return frame.number < 0 ? `Round ${frame.round}` : '';
  }

  /** @return {string} What is wrong with the bot, or else with the player's last move. */
  adviceText(labels) {
    const {frame, hint} = this;
    if (!frame || this.paused) return '';
    const silence = performance.now() - this.heardAt;
    const stuckSeconds = silence > SILENCE_MILLISECONDS ? silence / 1000 :
        frame.bot_missed >= STUCK_BOT_FRAMES            ? frame.bot_missed / 60 :
                                                          0;
    if (stuckSeconds > 0) {
      return `The bot has not answered for ${
          Math.ceil(stuckSeconds)} s. If it has hung, it will forfeit the game.`;
    }
    return hint && frame.number - hint.number < HINT_SHOWN_FRAMES ?
        hint.hint.replace('{C}', labels.c) :
        '';
  }

  animate() {
    requestAnimationFrame(() => this.animate());
    const {controller, frame, fight} = this;
    controller.poll();
    if (!fight) {
      this.menu.showKeys(controller);
      setText(this.menu.startButton, this.startedAt === null ? 'Fight' : this.loadingText());
      return;
    }
    const labels = controller.labels();
    const facingRight = frame?.fighters[this.side].facingRight ?? this.side === 0;
    this.moves.show(labels, controller.device, Boolean(facingRight));
    this.stage.labelKeys(this.side, labels);
    this.stage.announce(this.bannerText());
    setText(this.advice, this.adviceText(labels));
    if (frame && this.art && frame !== this.drawn) this.draw(frame);
  }

  draw(frame) {
    const lowest = Math.min(-400, ...frame.fighters.map(({hp}) => hp));
    this.stage.show(frame, {
      blows: [0, 1].map(
          (side) => this.blows[side] &&
              {...this.blows[side], age: frame.number - this.blows[side].frame}),
      score: frame.score,
      hpRange: this.fight.time_mode ? [lowest, 0] : [0, Math.max(...this.fight.start_hp)],
      boxes: this.boxes.checked,
      art: this.art,
    });
    this.drawn = frame;
    this.send({drawn: frame.serial});
  }
}

const playPage = new PlayPage();
