// Reads a fight as fight_data.cpp writes it, and words its results.

function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/** @return {!Promise<!Array<!Array>>} */
async function inflate(base64) {
  const inflated =
      new Response(bytesOf(base64)).body.pipeThrough(new DecompressionStream('deflate'));
  return new Response(inflated).json();
}

/** Ten numbers for each fighter, then six for each attack. */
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

/** Six numbers for each fighter. */
function unpackBelief(numbers, actions) {
  return [0, 6].map((at) => {
    const [hp, action, left, right, top, bottom] = numbers.slice(at, at + 6);
    return {hp, action: actions[action], body: {left, right, top, bottom}};
  });
}

function unpackBlow([frame, side, action, damage, guarded, flew], actions) {
  return {frame, side, action: actions[action], damage, guarded, flew};
}

/** @return {string} */
function blowText({action, damage, guarded, flew}, name = action) {
  const outcome = !guarded ? `hits for ${damage}` :
      damage ? `is guarded, for ${damage}` :
               'is guarded';
  return `${name}${flew && name === action ? '’s projectile' : ''} ${outcome}`;
}

/** @return {string} Its name, with its side if that alone would not do. */
function playerName(names, side) {
  return names[0] === names[1] ? `${names[side]} (P${side + 1})` : names[side];
}

/** @return {string} `play` calls the person "you". */
function winsText(names, side) {
  return names[side] === 'you' ? 'You win' : `${playerName(names, side)} wins`;
}

/** @return {?number} */
function winnerBy([p1, p2]) {
  return p1 === p2 ? null : Number(p2 > p1);
}

/** @return {!Array<number>} A knocked-out fighter has 0, however hard the last blow was. */
function finalHp(fight, frame) {
  return frame.fighters.map(({hp}) => fight.time_mode ? hp : Math.max(0, hp));
}

/** @return {string} For the last frame of a round. */
function roundResultText(fight, frame) {
  const hp = finalHp(fight, frame);
  const winner = winnerBy(hp);
  const how = !fight.time_mode && hp.includes(0) ? 'K.O.' : 'Time.';
  return winner === null ? `${how} Round ${frame.round} is drawn` :
                           `${how} ${winsText(fight.names, winner)} round ${frame.round}`;
}

const USUAL_ROUNDS = 3;

/** @return {!Array<number>} From each round's HP. */
function roundsWon(rounds) {
  return [0, 1].map((side) => rounds.filter((hp) => winnerBy(hp) === side).length);
}

/** @return {string} From each round's HP. Unless it is known to be over, it has no winner. */
function gameResultText(names, rounds, isOver = true) {
  const wins = roundsWon(rounds);
  const winner = winnerBy(wins);
  if (winner === null)
    return `${isOver ? 'The game is level' : 'The file ends level'}, ${wins.join('–')}`;
  const name = playerName(names, winner);
  return `${isOver ? `${winsText(names, winner)} the game` : `The file ends with ${name} ahead`}, ${
      wins[winner]}–${wins[1 - winner]}`;
}

/** @return {string} For a report's fight, whose last rounds were forfeited. */
function forfeitText({names, result, forfeited_rounds: count}) {
  const loser = playerName(names, 1 - winnerBy(result.at(-1)));
  const first = result.length - count + 1;
  return `${loser} forfeits ${
      count === 1 ? `round ${first}` : `rounds ${first} to ${result.length}`}`;
}

/**
 * A whole recorded game. Frames are counted through its file. A report adds what the file does not
 * hold: the `result` of each round, the `fault`, and the `forfeited_rounds`.
 */
class Recording {
  /** @return {!Promise<!Recording>} */
  static async open(fight) {
    return new Recording(
        fight,
        ...await Promise.all([fight.frames, fight.blows, fight.notes, fight.beliefs].map(inflate)));
  }

  constructor(fight, differences, blows, notes, beliefs) {
    this.fight = fight;
    this.length = differences.length;
    this.numbers = differences;
    differences.forEach((numbers, index) => {
      for (let i = 0; index > 0 && i < numbers.length; ++i)
        numbers[i] += differences[index - 1][i] ?? 0;
    });
    let start = 0;
    this.rounds = fight.rounds.map((length) => ({first: start, last: (start += length) - 1}));
    this.blows = blows.map((blow) => unpackBlow(blow, fight.actions));
    this.notes = [0, 1].map((side) => notes.filter(([, whose]) => whose === side));
    this.beliefs = [0, 1].map(
        (side) => new Map(beliefs.filter(([, whose]) => whose === side)
                              .map(([frame, , numbers]) => [frame, numbers])));
    // In time mode HP starts at 0 and falls.
    this.hpRange = fight.time_mode ?
        [differences.reduce((low, numbers) => Math.min(low, numbers[0], numbers[10]), -1), 0] :
        [0, Math.max(...fight.start_hp)];
  }

  frame(index) {
    const round = this.rounds.findIndex(({last}) => index <= last);
    return {
      round: round + 1,
      number: index - this.rounds[round].first,
      ...unpackFrame(this.numbers[index], this.fight.actions)
    };
  }

  /** @return {!Array<!Object>} How each player that goes by sound took the fighters to be. */
  beliefsAt(index) {
    return this.beliefs.flatMap(
        (byFrame, side) => byFrame.has(index) ?
            [{side, fighters: unpackBelief(byFrame.get(index), this.fight.actions)}] :
            []);
  }

  hp(index, side) {
    return this.numbers[index][10 * side];
  }

  /** Each side's latest in this round, if any, with its age. */
  lastBlows(index) {
    const {number} = this.frame(index);
    return [0, 1].map((side) => {
      const blow = this.blows.findLast((each) => each.side === side && each.frame <= index);
      return blow && index - blow.frame <= number ? {...blow, age: index - blow.frame} : undefined;
    });
  }

  /**
   * @return {!Array<!Array<number>>} The HP at the end of each round that is over by this frame.
   */
  results(index) {
    const whole = this.fight.unfinished ? this.rounds.slice(0, -1) : this.rounds;
    return whole.filter(({last}) => last <= index)
        .map(({last}) => finalHp(this.fight, this.frame(last)));
  }

  /** @return {!Array<!Object>} The hardest first, and of equal ones the earliest. */
  biggestHits(count) {
    return this.blows.filter(({guarded, damage}) => !guarded && damage > 0)
        .sort((a, b) => b.damage - a.damage)
        .slice(0, count);
  }

  /** @return {number|undefined} P1's lead, as the champion sees it. */
  lead(index) {
    const {lead, frames_per_estimate: spacing} = this.fight.review;
    return index < this.fight.matching ? lead[Math.floor(index / spacing)] : undefined;
  }

  /** @return {string} Empty unless a round has ended, or the file has. */
  resultText(index) {
    if (!this.rounds.some(({last}) => last === index)) return '';
    if (index < this.length - 1) return roundResultText(this.fight, this.frame(index));
    const {fight} = this;
    const ending = fight.forfeited_rounds > 0 ? forfeitText(fight) :
        fight.unfinished ? `The file ends before round ${this.rounds.length} does` :
                           roundResultText(fight, this.frame(index));
    if (fight.result?.length > 0) return `${ending}\n${gameResultText(fight.names, fight.result)}`;
    if (fight.unfinished || fight.fault) return ending;
    // A file does not say how many rounds its game had, and a forfeit leaves it short.
    const hp = this.results(index);
    return `${ending}\n${gameResultText(fight.names, hp, hp.length >= USUAL_ROUNDS)}`;
  }
}
