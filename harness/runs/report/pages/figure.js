// Draws the fighters and their attacks, in the game's own coordinates. The figures are ours, and
// stand in for whatever has no sprite.

const STAGE = {
  width: 960,
  height: 652,
  floor: 640
};
const SIDE_COLOURS = ['#4db4ff', '#ffa257'];
const BELIEF_COLOURS = ['#b8f7c2', '#fff0a8'];
const ATTACK_COLOUR = '#ff4d6a';

/** Joints as [forward, down] in body heights from the top of the box, by the kind of action. */
function poseOf(action, tick) {
  const stride = /WALK|DASH|STEP/.test(action) ? Math.sin(tick / 3) * 0.12 : 0;
  const pose = {
    head: [0.02, 0.09],
    neck: [0.01, 0.19],
    hip: [-0.01, 0.55],
    arms: [[[0.1, 0.34], [0.17, 0.23]], [[0.03, 0.37], [0.11, 0.29]]],
    legs: [
      [[0.09 + stride / 2, 0.76], [0.1 + stride, 1]],
      [[-0.04 - stride / 2, 0.78], [-0.12 - stride, 1]]
    ],
  };
  if (/CROUCH|LANDING|RISE/.test(action)) {
    pose.hip = [-0.06, 0.68];
    pose.legs = [[[0.18, 0.7], [0.12, 1]], [[0.06, 0.88], [-0.16, 1]]];
  } else if (/AIR|JUMP/.test(action)) {
    pose.legs = [[[0.15, 0.66], [0.06, 0.88]], [[0.04, 0.76], [-0.12, 0.9]]];
  }
  if (/GUARD/.test(action)) {
    pose.arms = [[[0.14, 0.3], [0.15, 0.08]], [[0.1, 0.33], [0.13, 0.13]]];
  } else if (/RECOV|SUFFER|CHANGE_DOWN/.test(action)) {
    Object.assign(pose, {head: [-0.14, 0.11], neck: [-0.09, 0.21]});
    pose.arms = [[[0.05, 0.24], [0.16, 0.16]], [[-0.02, 0.36], [0.1, 0.42]]];
  } else if (action === 'DOWN') {
    Object.assign(pose, {head: [-0.42, 0.92], neck: [-0.32, 0.95], hip: [0.02, 0.96]});
    pose.arms = [[[-0.2, 0.86], [-0.08, 0.92]], [[-0.2, 0.98], [-0.06, 0.98]]];
    pose.legs = [[[0.2, 0.84], [0.38, 0.98]], [[0.22, 0.96], [0.44, 0.98]]];
  }
  return pose;
}

function drawBox(pen, box, colour, fillAlpha) {
  const rectangle = [box.left, box.top, box.right - box.left, box.bottom - box.top];
  Object.assign(
      pen, {fillStyle: colour, strokeStyle: colour, lineWidth: 1.5, globalAlpha: fillAlpha});
  pen.fillRect(...rectangle);
  pen.globalAlpha = 1;
  pen.strokeRect(...rectangle);
}

/** Dashed outlines, each with the action and HP that the player believed. */
function drawBelief(pen, {side, fighters}) {
  const [margin, lineHeight] = [5 + 5 * side, 20];
  pen.save();
  Object.assign(pen, {
    strokeStyle: BELIEF_COLOURS[side],
    fillStyle: BELIEF_COLOURS[side],
    lineWidth: 2,
    font: '16px sans-serif',
    textAlign: 'center'
  });
  pen.setLineDash([7, 5]);
  fighters.forEach(({hp, action, body}, whose) => {
    pen.strokeRect(
        body.left - margin, body.top - margin, body.right - body.left + 2 * margin,
        body.bottom - body.top + 2 * margin);
    const label = `${action}, ${hp} HP`;
    const half = pen.measureText(label).width / 2;
    const x = Math.max(half, Math.min(STAGE.width - half, centreOf(body)[0]));
    pen.fillText(
        label, x, Math.max(0, body.top - 5 * lineHeight) + lineHeight * (1 + whose + 2 * side));
  });
  pen.restore();
}

function centreOf(box) {
  return [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
}

/** A live melee attack takes the nearer limb with it. */
function drawFigure(pen, fighter, melee, colour, tick) {
  const {body} = fighter;
  const height = body.bottom - body.top;
  const at = ([forward, down]) =>
      [centreOf(body)[0] + forward * height * (fighter.facingRight ? 1 : -1),
       body.top + down * height];
  const pose = poseOf(fighter.action, tick);
  const arms = pose.arms.map((arm) => [pose.neck, ...arm].map(at));
  const legs = pose.legs.map((leg) => [pose.hip, ...leg].map(at));
  if (melee) {
    const target = centreOf(melee.box);
    const limb = target[1] > body.top + height / 2 ? legs[0] : arms[0];
    limb.splice(1, 2, target);
  }
  Object.assign(
      pen,
      {strokeStyle: colour, fillStyle: colour, lineWidth: 11, lineCap: 'round', lineJoin: 'round'});
  pen.beginPath();
  for (const line of [[at(pose.neck), at(pose.hip)], ...arms, ...legs]) {
    pen.moveTo(...line[0]);
    line.slice(1).forEach((point) => pen.lineTo(...point));
  }
  pen.stroke();
  pen.beginPath();
  pen.arc(...at(pose.head), Math.abs(height) * 0.085, 0, 2 * Math.PI);
  pen.fill();
}

function drawProjectile(pen, {box, owner}) {
  pen.fillStyle = SIDE_COLOURS[owner];
  pen.beginPath();
  pen.ellipse(
      ...centreOf(box), Math.abs(box.right - box.left) / 2, Math.abs(box.bottom - box.top) / 2, 0,
      0, 2 * Math.PI);
  pen.fill();
}

/** The damage rises from the fighter that took it. */
function drawDamage(pen, frame, {side, damage, guarded, age}) {
  const {body} = frame.fighters[1 - side];
  Object.assign(pen, {
    fillStyle: guarded ? '#c9d6e0' : '#ffe066',
    font: 'bold 40px system-ui, sans-serif',
    textAlign: 'center'
  });
  const x = Math.max(60, Math.min(STAGE.width - 60, centreOf(body)[0]));
  pen.fillText(
      guarded && damage === 0 ? 'guard' : `${- damage}`, x, Math.max(40, body.top - 12 - age));
}

/** Two sprites of one character look alike. */
function drawSideMark(pen, body, side) {
  const [x] = centreOf(body);
  pen.fillStyle = SIDE_COLOURS[side];
  pen.beginPath();
  [[-14, -44], [14, -44], [0, -24]].forEach(([dx, dy]) => pen.lineTo(x + dx, body.top + dy));
  pen.fill();
}

function drawSprite(pen, art, [number, left, top, width, height, mirrored]) {
  pen.save();
  pen.imageSmoothingEnabled = false;
  pen.translate(mirrored ? left + width : left, top);
  pen.scale(mirrored ? -1 : 1, 1);
  pen.drawImage(art.pictures[number], 0, 0, width, height);
  pen.restore();
}

/** `blows` are the recent ones, each with its age in frames. Only `play` has `art`. */
function drawStage(pen, frame, blows, showBoxes, art) {
  const sprites = art?.pictures && frame.sprites;
  const sky = pen.createLinearGradient(0, 0, 0, STAGE.floor);
  sky.addColorStop(0, '#11222f');
  sky.addColorStop(1, '#1e3a52');
  pen.fillStyle = sky;
  pen.fillRect(0, 0, STAGE.width, STAGE.floor);
  if (art?.background !== undefined)
    drawSprite(pen, art, [art.background, 0, 0, STAGE.width, STAGE.floor, false]);
  pen.fillStyle = '#33495c';
  pen.fillRect(0, STAGE.floor, STAGE.width, STAGE.height - STAGE.floor);

  frame.fighters.forEach((fighter, side) => {
    const melee = frame.attacks.find((attack) => attack.owner === side && !attack.flies);
    if (sprites?.fighters[side]) {
      drawSprite(pen, art, sprites.fighters[side]);
      drawSideMark(pen, fighter.body, side);
    } else {
      drawFigure(pen, fighter, melee, SIDE_COLOURS[side], frame.number);
    }
    if (showBoxes) drawBox(pen, fighter.body, SIDE_COLOURS[side], 0.12);
  });
  for (const sprite of sprites?.others ?? []) drawSprite(pen, art, sprite);
  for (const attack of frame.attacks) {
    const hasSprite = sprites?.has_projectiles && sprites.fighters[attack.owner];
    if (attack.flies && !hasSprite) drawProjectile(pen, attack);
    if (showBoxes) drawBox(pen, attack.box, ATTACK_COLOUR, 0.3);
  }
  for (const blow of blows) {
    if (blow?.age < 30) drawDamage(pen, frame, blow);
  }
}
