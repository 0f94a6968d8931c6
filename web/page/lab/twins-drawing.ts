// The two pictures of twins: both runs over each other, and their distance on a log scale.

import { ink, penFor, powerOfTen } from "./instrument.ts";
import type { Twins } from "./protocol.ts";

type Point = [x: number, y: number];

/** The least radius of a marble, and of a peg, in pixels. */
const LEAST_RADII = [3, 1] as const;
/** Seconds of path behind a marble that falls alone. */
const LONE_TRAIL = 60;

function stroke(pen: CanvasRenderingContext2D, points: Point[], colour: string, width: number) {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineJoin: "round" });
  pen.stroke();
}

function circle(pen: CanvasRenderingContext2D, [x, y]: Point, radius: number) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** The box round everything that the marbles reach, as left, bottom, right and top. */
export function boundsOf({ radius }: Twins, places: Float32Array): number[] {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  places.forEach((value, index) => {
    const axis = index % 2;
    box[axis] = Math.min(box[axis] ?? 0, value - 3 * radius);
    box[axis + 2] = Math.max(box[axis + 2] ?? 0, value + 3 * radius);
  });
  return box;
}

/** The first run is discs, and its twin is rings round them. */
export function drawRuns(
  canvas: HTMLCanvasElement,
  twins: Twins,
  { places, bounds }: { places: Float32Array; bounds: number[] },
  time: number,
) {
  const pen = penFor(canvas);
  if (!pen) return;
  const { clientWidth: width, clientHeight: height } = canvas;
  const [left = 0, bottom = 0, right = 1, top = 1] = bounds;
  const scale = Math.min(width / (right - left), height / (top - bottom));
  const pixel = (x = 0, y = 0): Point => [
    width / 2 + scale * (x - (left + right) / 2),
    height / 2 - scale * (y - (bottom + top) / 2),
  ];
  for (const [x1, y1, x2, y2] of twins.walls)
    stroke(pen, [pixel(x1, y1), pixel(x2, y2)], "#4a516b", 2);
  pen.fillStyle = "#4a516b";
  for (const [x, y, radius] of twins.pegs) {
    circle(pen, pixel(x, y), Math.max(LEAST_RADII[1], scale * radius));
    pen.fill();
  }

  const stride = 4 * twins.marbles;
  const now = Math.min(Math.round(time * twins.placesASecond), places.length / stride - 1);
  const place = (moment: number, marble: number) =>
    pixel(places[moment * stride + 2 * marble], places[moment * stride + 2 * marble + 1]);
  const radius = Math.max(LEAST_RADII[0], scale * twins.radius);
  const colours = [ink("accent"), ink("twin")];
  const trail = Math.min(now + 1, twins.marbles === 1 ? LONE_TRAIL * twins.placesASecond : 0);
  for (let marble = 0; marble < 2 * twins.marbles; marble++) {
    const isTwin = marble >= twins.marbles;
    const colour = colours[Number(isTwin)] ?? "";
    const path = Array.from({ length: trail }, (_, ago) => place(now - ago, marble));
    stroke(pen, path, colour, isTwin ? 1 : 3);
    circle(pen, place(now, marble), radius);
    Object.assign(pen, {
      fillStyle: colour,
      strokeStyle: colour,
      lineWidth: Math.max(1.5, radius / 3),
    });
    if (isTwin) pen.stroke();
    else pen.fill();
  }
}

/** A step of 1, 2 or 5 times a power of ten that cuts a span into at most so many parts. */
function niceStep(span: number, parts: number): number {
  const power = 10 ** Math.floor(Math.log10(span / parts));
  return power * ([1, 2, 5].find((times) => span / (times * power) <= parts) ?? 10);
}

/** The distance up to a time, and a line at the moment that was predicted. */
export function drawDistance(
  canvas: HTMLCanvasElement,
  twins: Twins,
  time: number,
  guess?: number,
) {
  const pen = penFor(canvas);
  if (!pen) return;
  const { fontSize, fontFamily } = getComputedStyle(canvas);
  const em = Number.parseFloat(fontSize);
  const [left, right] = [3.2 * em, canvas.clientWidth - em];
  const [top, bottom] = [2 * em, canvas.clientHeight - 3 * em];
  const digits = twins.distances.map(([, radii]) => Math.log10(radii));
  const [least, most] = [
    Math.floor(Math.min(...digits)),
    Math.max(1, Math.ceil(Math.max(...digits))),
  ];
  const x = (at: number) => left + ((right - left) * at) / twins.seconds;
  const y = (digit: number) => bottom - ((bottom - top) * (digit - least)) / (most - least);
  const write = (words: string, at: Point, textAlign: CanvasTextAlign, fillStyle = ink("dim")) => {
    Object.assign(pen, {
      font: `${fontSize} ${fontFamily}`,
      textBaseline: "middle",
      textAlign,
      fillStyle,
    });
    pen.fillText(words, ...at);
  };

  const decades = Math.max(1, niceStep(most - least, (bottom - top) / (2 * em)));
  for (let digit = 0; digit >= least; digit -= decades) {
    const line: Point[] = [
      [left, y(digit)],
      [right, y(digit)],
    ];
    stroke(pen, line, ink(digit === 0 ? "dim" : "edge"), 1);
    write(digit === 0 ? "1" : powerOfTen(digit), [left - 0.4 * em, y(digit)], "right");
  }
  const seconds = niceStep(twins.seconds, (right - left) / (3.5 * em));
  for (let at = 0; at <= twins.seconds; at += seconds) {
    write(String(Number(at.toFixed(2))), [x(at), bottom + em], "center");
  }
  write("Distance between twins, in marble radii", [0, 0.7 * em], "left");
  write("Seconds", [(left + right) / 2, bottom + 2.3 * em], "center");
  if (guess !== undefined) {
    const [at, isPast] = [x(Math.min(guess, twins.seconds)), guess > twins.seconds];
    if (!isPast)
      stroke(
        pen,
        [
          [at, top],
          [at, bottom],
        ],
        ink("good"),
        1.5,
      );
    const side = at > (left + right) / 2 ? -1 : 1;
    const label = isPast ? "Your guess →" : "Your guess";
    write(label, [at + 0.4 * em * side, bottom - em], side < 0 ? "right" : "left", ink("good"));
  }
  const drawn = twins.distances.filter(([at]) => at <= time);
  stroke(
    pen,
    drawn.map(([at, radii]) => [x(at), y(Math.log10(radii))]),
    ink("twin"),
    0.18 * em,
  );
}
