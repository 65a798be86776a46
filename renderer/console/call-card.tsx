import { Anchor, Loader, Text } from '@mantine/core';
import { useUncontrolled } from '@mantine/hooks';
import { IconCheck, IconChevronRight, IconSparkles, IconX } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { Call, CallStep, ToolResult } from '#shared/calls.ts';
import { count, formatDuration } from '#shared/format.ts';
import { ResultGrid } from '../database/result-grid.tsx';
import { useStatementOf } from '../database/statements.ts';
import classes from './call-card.module.css';
import { summarise, textOf } from './summary.ts';

const SHOWN_CHARACTERS = 4000;

interface CallCardProps {
  /** With no result, it is still running. */
  call: CallStep & Partial<Pick<Call, 'result' | 'durationMs' | 'actor' | 'live'>>;
  /** Without it, the card starts folded and keeps track by itself. */
  open?: boolean;
  onToggle?(open: boolean): void;
  /** Shown below the result. */
  actions?: ReactNode;
}

/** One call: its input, its result and how long it took. */
export function CallCard({ call, open: given, onToggle, actions }: CallCardProps): ReactNode {
  const [open, setOpen] = useUncontrolled({ value: given, finalValue: false, onChange: onToggle });
  const { tool, arguments: args, purpose, result, durationMs, actor } = call;
  const sql = useStatementOf(call);
  const summary = summarise(args);
  return (
    <article className={classes.card} aria-label={tool} data-failed={result?.failed || undefined}>
      <button type="button" className={classes.head} aria-expanded={open} onClick={() => setOpen(!open)}>
        <IconChevronRight size={12} className={classes.twisty} />
        {result ? <Outcome result={result} /> : <Loader role="img" size={12} aria-label="Running" />}
        <span className={classes.tool}>{sql ? 'SQL' : tool}</span>
        {call.live && call.name && (
          <Text
            span
            size="xs"
            c="blue"
            ff="monospace"
            truncate
            title="Later steps can use its result by this name"
          >
            {call.name}
          </Text>
        )}
        <span className={classes.summary} title={summary}>
          {summary}
        </span>
        {actor?.kind === 'agent' && (
          <IconSparkles size={13} role="img" title="By the agent" color="var(--mantine-color-violet-text)" />
        )}
        {durationMs !== undefined && <span className={classes.time}>{formatDuration(durationMs)}</span>}
      </button>
      {open && (
        <div className={classes.body}>
          {purpose && <Text size="xs">{purpose}</Text>}
          {sql ? (
            <code className={classes.statement}>
              <Clipped text={sql} />
            </code>
          ) : (
            <dl className={classes.input}>
              {Object.entries(args).map(([name, value]) => (
                <div key={name}>
                  <dt>{name}</dt>
                  <dd>
                    <Clipped text={textOf(value)} />
                  </dd>
                </div>
              ))}
            </dl>
          )}
          {result && <ResultView result={result} />}
          {actions}
        </div>
      )}
    </article>
  );
}

export function Outcome({ result }: { result: ToolResult }): ReactNode {
  return result.failed ? (
    <IconX size={14} role="img" aria-label="Failed" color="var(--mantine-color-red-text)" />
  ) : (
    <IconCheck size={14} role="img" aria-label="Succeeded" color="var(--mantine-color-green-text)" />
  );
}

function ResultView({ result: { text, media, table } }: { result: ToolResult }): ReactNode {
  if (table) {
    return (
      <div className={classes.rows}>
        <ResultGrid table={table} />
      </div>
    );
  }
  return (
    <section className={classes.result} aria-label="Result">
      {(text || media.length === 0) && <Clipped text={text} />}
      {media.map(({ mediaType, base64 }) =>
        mediaType.startsWith('image/') ? (
          <img key={base64} alt="What the tool returned" src={`data:${mediaType};base64,${base64}`} />
        ) : (
          <i key={base64}>Data of type {mediaType}</i>
        ),
      )}
    </section>
  );
}

function Clipped({ text }: { text: string }): ReactNode {
  const [limit, setLimit] = useState(SHOWN_CHARACTERS);
  if (text === '') return <i>empty</i>;
  return (
    <>
      {text.slice(0, limit)}
      {text.length > limit && (
        <Anchor
          component="button"
          type="button"
          size="xs"
          display="block"
          onClick={() => setLimit(limit * 10)}
        >
          Show more ({count(text.length - limit, 'character')} left)
        </Anchor>
      )}
    </>
  );
}
