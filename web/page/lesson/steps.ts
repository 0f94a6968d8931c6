// The steps of the lesson. No result is written here: each is read from the run that was shown.

import { figure } from "../lab/instrument.ts";
import type { Bins, Figures, InstrumentName, Twins } from "../lab/protocol.ts";
import { measured } from "../lab/twins.ts";

/** What was measured of a step's run. */
export interface Measured {
  figures: Figures;
  bins?: Bins | undefined;
  twins?: Twins | undefined;
  hair: number;
}

export interface Outcome {
  /** What happened: a number, or which of the choices. */
  answer: number;
  words: string[];
}

export interface Step {
  /** What follows the # in its link. */
  id: string;
  title: string;
  /** The fields of its scenario. */
  scene: string;
  setting: string;
  question: string;
  /** The unit of a number to predict, or the things to choose from. */
  predict: string | string[];
  shows?: InstrumentName | "audit";
  tell(run: Measured): Outcome;
}

/** The hair of the valley and of the song, and that of the swarm, in marble radii. */
const HAIR = 1e-3;
const FINE_HAIR = 1e-6;

const VALLEY = [9, 8, 6, 4, 2, 1, 1, 1, 2, 4, 6, 8, 9];
const SWARM = 'ending: Swarm(text: "HI"), physics: (gravity: 6)';
const SONG = `ending: Tune(tempo: 170, voices: ["E4 E F G G F E D C C D E E:3/2 D:1/2 D:2
    E E F G G F E D C C D E D:3/2 C:1/2 C:2", "C3:4 G2:4 C3:4 G2:4 C3:4 G2:4 C3:4 G2:2 C3:2"])`;

const whole = (count: unknown) => Number(count).toLocaleString("en");

function blocks(ratio: number, more = ""): string {
  return `ending: Blocks(masses: (1, ${ratio}), ${more})`;
}

/** How many of a pour's marbles are in the middle third of its bins, and how many there are. */
function middleOf(counts: number[]): [middle: number, all: number] {
  const side = Math.floor(counts.length / 3);
  const sum = (some: number[]) => some.reduce((sum, count) => sum + count, 0);
  return [sum(counts.slice(side, -side)), sum(counts)];
}

export const STEPS: Step[] = [
  {
    id: "blocks",
    title: "Two blocks and a wall",
    scene: blocks(100),
    setting:
      "A block slides towards one that is 100 times lighter, and drives it against a wall. There is no friction, and no collision loses energy.",
    question: "How many collisions will there be, counting those with the wall?",
    predict: "collisions",
    shows: "blocks",
    tell: ({ figures }) => ({
      answer: Number(figures.collisions),
      words: [
        `There were ${whole(figures.collisions)} collisions. Each one took a little of the heavy block's momentum, until it had turned round and the light one could not catch it.`,
        "Step back through them, and watch the log. Which column never changes?",
      ],
    }),
  },
  {
    id: "pi",
    title: "A heavier block",
    scene: blocks(10_000),
    setting: "Now the heavy block is 10,000 times the mass of the light one.",
    question: "How many collisions will there be this time?",
    predict: "collisions",
    shows: "blocks",
    tell: ({ figures }) => ({
      answer: Number(figures.collisions),
      words: [
        `There were ${whole(figures.collisions)}. Divide that by the square root of the mass ratio, and you get ${figure(Number(figures.count_over_root_ratio), 4)}. Where have you seen those digits?`,
        "Look at the velocity circle. Energy keeps the point on it, and the collisions carry it round in equal steps. Counting steps round a circle is how π gets in.",
      ],
    }),
  },
  {
    id: "turn",
    title: "Turn them round",
    scene: blocks(100, "there_and_back: true, seconds: 6"),
    setting:
      "Once the blocks have parted, we reverse both velocities and let the same laws carry on. It is not a film played backwards: the way back is worked out afresh.",
    question: "Where will the blocks be after the same time again?",
    predict: ["Exactly where they began", "Somewhere else"],
    shows: "blocks",
    tell: ({ figures }) => ({
      answer: figures.returned_exactly ? 0 : 1,
      words: [
        `They made ${whole(figures.collisions)} collisions on the way out and ${whole(figures.reverse_collisions)} on the way back, and ${figures.returned_exactly ? "came" : "did not come"} home.`,
        "The laws of motion work the same in both directions of time. So why does a dropped cup never jump back onto the table?",
      ],
    }),
  },
  {
    id: "twins",
    title: "Twins, a hair apart",
    scene: SWARM,
    setting:
      "These marbles are let go twice in a closed box. The second time, just one of them starts a hair to the right. You choose the hair.",
    question: "After how many seconds will some marble be a whole radius from its twin?",
    predict: "seconds",
    shows: "twins",
    tell: ({ twins, hair }) => ({
      answer: Number((twins?.parting ?? twins?.seconds ?? 0).toFixed(1)),
      words: [
        `${twins ? measured(twins) : ""} The hair was ${figure(hair)} of a radius.`,
        "Each line of the plot is a fixed multiple of the one below, so a steady climb means that the gap is multiplied again and again. That is chaos. Now try a hair with twice as many zeros: how much time does that buy?",
      ],
    }),
  },
  {
    id: "swarm",
    title: "A reversal that fails",
    scene: `${SWARM}, solver: (nudge: ${FINE_HAIR}, beside: true)`,
    setting: `The marbles scatter, and then every velocity is reversed. In the first box that is done exactly. In the second, each marble is also moved by ${figure(FINE_HAIR)} of its radius: for a real marble, far less than a speck of dust.`,
    question: "In which box will the word come back?",
    predict: ["In both", "Only in the exact one", "In neither"],
    tell: ({ figures }) => {
      const [exact, nudged] = [Number(figures.return_error), Number(figures.beside?.return_error)];
      return {
        answer: exact >= 1 ? 2 : nudged >= 1 ? 1 : 0,
        words: [
          `Reversed exactly, no marble ended more than ${figure(exact)} radii from its start. With the nudge, one ended ${figure(nudged)} radii away.`,
          "The laws allow the way back, but only from one exact start, and chaos punishes any other. That is why the cup stays broken.",
        ],
      };
    },
  },
  {
    id: "valley",
    title: "Against the odds",
    scene: `ending: Bins(counts: [${VALLEY}], seconds: 16),
      board: (spouts: 1, rows: 7, peg_spacing: 1.4, peg_radius: 0.15), physics: (gravity: 60),
      solver: (nudge: ${HAIR}, beside: true), look: (colour_by: Order, bell_curve: false)`,
    setting: `We asked for marbles that avoid the middle, and worked backwards to find how to let them go. Beside that pour is its twin, in which every release is moved by ${figure(HAIR)} of a radius.`,
    question: "How many marbles will the twin put in the middle third of the bins?",
    predict: ["About as few as the original", "About as many as chance would"],
    shows: "bins",
    tell: ({ bins }) => {
      const piles = (run: number) => (bins?.runs[run]?.arrivals ?? []).map(({ length }) => length);
      const [[solved, all], [nudged], [chance]] = [
        middleOf(piles(0)),
        middleOf(piles(1)),
        middleOf(bins?.expected ?? []),
      ];
      return {
        answer: Math.abs(nudged - solved) < Math.abs(nudged - chance) ? 0 : 1,
        words: [
          `Of ${all} marbles, the original put ${solved} in the middle, and its twin put ${nudged} there. Chance expects about ${chance.toFixed(0)}.`,
          "Both pours obey the same laws. An unlikely ending is not forbidden: it only needs an unlikely beginning.",
        ],
      };
    },
  },
  {
    id: "song",
    title: "Marbles that play Beethoven",
    scene: SONG,
    setting:
      "Here the ending that we asked for is a tune: the right key at the right moment, for every note. Turn the sound on.",
    question: "Do the marbles have to be steered on the way down?",
    predict: ["Yes, a little at each bounce", "No, they only fall and bounce"],
    shows: "audit",
    tell: ({ figures }) => ({
      answer: Number(Number(figures.worst_bounce_error) < 1e-6),
      words: [
        `${whole(figures.marbles)} marbles hit about ${figure(Number(figures.peg_hits_per_marble))} pegs each. A separate check worked every bounce out again, and the worst was off by ${figure(Number(figures.worst_bounce_error))} of its speed.`,
        "The whole tune is hidden in how the marbles were let go. The list shows what was checked, and what that does not prove.",
      ],
    }),
  },
  {
    id: "nudge",
    title: "The same tune, by a hair",
    scene: `${SONG}, solver: (nudge: ${HAIR})`,
    setting: `These are the same marbles, let go at the same moments. Each starts ${figure(HAIR)} of a radius further to the right.`,
    question: "How much of the tune will survive?",
    predict: ["Nearly all of it", "About half", "Almost none"],
    shows: "audit",
    tell: ({ figures }) => {
      const [notes, missed] = [Number(figures.goals), Number(figures.missed_goals)];
      return {
        answer: Math.round((2 * missed) / notes),
        words: [
          `${notes - missed} of the ${notes} notes were struck on the right key at the right moment, though every bounce was still lawful.`,
          "The laws run both ways, and small errors grow. So a beginning that ends in order exists, but nobody could set it up by hand. In the studio you can find one for a song of your own.",
        ],
      };
    },
  },
];
