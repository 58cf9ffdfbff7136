// What stands beside a fight: cautions, who is ahead, the agents' notes, the costliest
// decisions and the biggest hits.

const HITS_LISTED = 5;

class Commentary {
  constructor(recording, seek) {
    this.recording = recording;
    const {fight} = recording;
    this.lead = element('p', {class: 'ahead'});
    this.noteBoxes = [0, 1].map((side) => element('pre', {class: `p${side + 1}`}));
    const speaking = this.noteBoxes.filter((_, side) => recording.notes[side].length > 0);
    const cautions = [...fight.cautions];
    if (fight.unfinished)
      cautions.push(`The file ends in the middle of round ${fight.rounds.length}.`);
    if (fight.fault) cautions.push(`The referee reports “${fight.fault}”.`);
    if (fight.time_mode)
      cautions.push('This is time mode: HP falls from 0, and nobody is knocked out.');
    this.root = element(
        'aside', {}, ...cautions.map((text) => element('p', {class: 'caution'}, text)), this.lead,
        ...(speaking.length > 0 ? [element('div', {class: 'notes'}, ...speaking)] : []),
        ...(fight.review.lead.length > 0 ? this.decisions(seek) : []), ...this.biggestHits(seek),
        element(
            'p', {class: 'hint'},
            'On the timeline, lines are HP, the shading is who is ahead, and ticks are hits. Space plays and pauses. The arrows step a frame, or a second with Shift. H and R go to the next hit and round, or with Shift to the previous one. B shows and hides the boxes. The address links to this moment.'));
  }

  /** @return {!Array<!HTMLElement>} */
  decisions(seek) {
    const {names, review, command, matching} = this.recording.fight;
    if (!review.p1) {
      return [element(
          'p', {}, 'For each player’s costliest decisions, run ', element('code', {}, command))];
    }
    const item = ({frame, round, round_frame: number, played, better, cost}) => element(
        'button', {class: 'decision', onclick: () => seek(frame)},
        element('b', {}, `${cost.toFixed(0)} HP`),
        ` Round ${round}, ${(number / 60).toFixed(1)} s: ${played}. The champion plays ${better}.`);
    const part = review.uncounted_frames > 0 ? ` before frame ${matching}` : '';
    return [review.p1, review.p2].map(
        (list, side) => element(
            'section', {class: `decisions p${side + 1}`},
            element('h3', {}, `Costliest decisions${part}: ${playerName(names, side)}`),
            ...(list.length > 0 ?
                    list.map(item) :
                    [element('p', {}, 'The champion found nothing clearly better.')])));
  }

  /** @return {!Array<!HTMLElement>} */
  biggestHits(seek) {
    const {recording} = this;
    const item = ({frame, side, action, damage}) => {
      const {round, number} = recording.frame(frame);
      return element(
          'button', {class: `big-hit p${side + 1}`, onclick: () => seek(frame)},
          element('b', {}, `${damage} HP`),
          ` Round ${round}, ${(number / 60).toFixed(1)} s: ${action} by ${
              shortened(playerName(recording.fight.names, side), 24)}`);
    };
    const hits = recording.biggestHits(HITS_LISTED);
    return hits.length > 0 ?
        [element('section', {}, element('h3', {}, 'Biggest hits'), ...hits.map(item))] :
        [];
  }

  show(index, frame) {
    const {names} = this.recording.fight;
    const lead = this.recording.lead(index);
    setText(
        this.lead,
        lead === undefined ?
            '' :
            lead === 0 ?
            'The champion has them level.' :
            `The champion has ${shortened(playerName(names, Number(lead < 0)), 24)} ahead by ${
                Math.abs(lead)} HP.`);
    this.noteBoxes.forEach((box, side) => {
      const [at, , text] = this.recording.notes[side].findLast(([noted]) => noted <= index) ?? [-1];
      const number = frame.number - (index - at);
      setText(box, text && number >= 0 ? `P${side + 1}, on frame ${number}: ${text}` : '');
      const [word] = text?.split(/\s/) ?? [];
      box.classList.toggle(
          'past',
          this.recording.fight.actions.includes(word) && word !== frame.fighters[side].action);
    });
  }
}
