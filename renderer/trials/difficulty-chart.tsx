import type { ReactNode } from 'react';
import type { ModelScores, Round } from '#shared/trial.ts';
import classes from './scores.module.css';
import { look } from './view.ts';
import { nameOfRound, percent, range, tally } from './words.ts';

const MOST_ROUNDS = 12;
const COLORS = ['blue', 'yellow', 'violet', 'green', 'red', 'gray'];
/** How much of a round's width its models are spread over. */
const SPREAD = 0.24;

const colorOf = (index: number): string => `var(--mantine-color-${COLORS[index % COLORS.length]}-text)`;
const heightOf = (rate: number): string => `${100 * (1 - rate)}%`;

interface Point {
  x: string;
  rate: number;
  scores: ModelScores;
  round: Round;
}

/** Each model's pass rate in each round. Models are never pooled, since a change of solver would look like one of difficulty. */
export function DifficultyChart({ rounds: all, shown }: { rounds: Round[]; shown: Round }): ReactNode {
  const rounds = all.slice(-MOST_ROUNDS);
  const models = [...new Set(rounds.flatMap((round) => round.models.map(({ model }) => model)))];
  const series = models.map((model, index) => {
    const offset = 0.5 + SPREAD * ((index + 0.5) / models.length - 0.5);
    const points = rounds.flatMap((round, place): Point[] => {
      const scores = round.models.find((each) => each.model === model);
      const rate = scores?.['pass@1'] ?? null;
      return scores && rate !== null
        ? [{ x: `${(100 * (place + offset)) / rounds.length}%`, rate, scores, round }]
        : [];
    });
    return { model, points, color: colorOf(index) };
  });
  const description = series.flatMap(({ points }) => points.map(describe)).join(' ');
  if (!description) return null;

  return (
    <section aria-label="Difficulty">
      <h3>
        Pass rate by revision
        <small>Lower is harder. Bars are 95% intervals.</small>
      </h3>
      <div className={classes.chart}>
        <svg role="img" aria-label={description}>
          {[0, 0.5, 1].map((rate) => (
            <g key={rate} className={classes.grid}>
              <line x2="100%" y1={heightOf(rate)} y2={heightOf(rate)} />
              <text x={-6} y={heightOf(rate)}>
                {percent(rate)}
              </text>
            </g>
          ))}
          {series.map(({ model, ...line }) => (
            <Series key={model} {...line} />
          ))}
        </svg>
        <div className={classes.axis}>
          {rounds.map((round) => (
            <button
              key={round.question}
              type="button"
              aria-label={nameOfRound(round)}
              aria-pressed={round === shown}
              title={round.revision?.reason}
              onClick={() => look({ round: round.question })}
            >
              {rounds.length > MOST_ROUNDS / 2 && round.revision ? round.revision.number : nameOfRound(round)}
            </button>
          ))}
        </div>
        <ul className={classes.legend}>
          {series.map(({ model, color }) => (
            <li key={model}>
              <i style={{ background: color }} />
              {model}
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
}

const describe = ({ round, scores }: Point): string =>
  `${nameOfRound(round)}, ${scores.model}: ${tally(scores)}, so ${range(scores)}.`;

function Series({ points, color }: { points: Point[]; color: string }): ReactNode {
  return points.map((point, index) => {
    const { x, rate, scores, round } = point;
    const before = points[index - 1];
    return (
      <g key={round.question} stroke={color} fill={color}>
        <title>{describe(point)}</title>
        {before && (
          <line x1={before.x} y1={heightOf(before.rate)} x2={x} y2={heightOf(rate)} strokeWidth={1.5} />
        )}
        <line
          className={classes.whisker}
          x1={x}
          x2={x}
          y1={heightOf(scores.interval[0])}
          y2={heightOf(scores.interval[1])}
        />
        <circle cx={x} cy={heightOf(rate)} r={3.5} />
      </g>
    );
  });
}
