import { Loader } from '@mantine/core';
import { IconCheck, IconChevronRight, IconMinus, IconX } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { parseArguments, type ToolCall } from '#shared/chat.ts';
import { count } from '#shared/format.ts';
import classes from './call-card.module.css';

const SHOWN_CHARS = 20_000;

/** One tool call on a line, which opens to its arguments and its result. */
export function CallCard({ call, working }: { call: ToolCall; working: boolean }): ReactNode {
  const [open, setOpen] = useState(false);
  const { tool, result } = call;
  const args = parseArguments(call.arguments);
  const fields = args ? Object.entries(args) : [['arguments', call.arguments] as const];
  return (
    <div className={classes.card}>
      <button type="button" className={classes.line} aria-expanded={open} onClick={() => setOpen(!open)}>
        <Outcome result={result} working={working} />
        <span className={classes.tool}>{tool}</span>
        <span className={classes.gist}>{gistOf(Object.values(args ?? {}))}</span>
        <IconChevronRight size={14} className={classes.chevron} />
      </button>
      {open && (
        <dl className={classes.fields}>
          {fields.map(([name, value]) => (
            <Field
              key={name}
              name={name}
              text={typeof value === 'string' ? value : JSON.stringify(value, null, 2)}
            />
          ))}
          {result && (
            <Field
              name={`${result.failed ? 'Failed' : 'Result'}, after ${Math.ceil(result.durationMs).toLocaleString('en-US')} ms`}
              text={result.text}
            />
          )}
          {!result && !working && (
            <Field name="Interrupted" text="The call may or may not have taken effect." />
          )}
        </dl>
      )}
    </div>
  );
}

function Outcome({ result, working }: Pick<ToolCall, 'result'> & { working: boolean }): ReactNode {
  if (!result && working) return <Loader role="img" aria-label="Running" size={12} mx={1} flex="none" />;
  const [Icon, label, colour] = !result
    ? [IconMinus, 'Interrupted', 'gray']
    : result.failed
      ? [IconX, 'Failed', 'red']
      : [IconCheck, 'Done', 'green'];
  return <Icon role="img" aria-label={label} size={14} color={`var(--mantine-color-${colour}-text)`} />;
}

function Field({ name, text }: { name: string; text: string }): ReactNode {
  const more = text.length - SHOWN_CHARS;
  return (
    <>
      <dt>{name}</dt>
      <dd>
        {text.slice(0, SHOWN_CHARS)}
        {more > 0 && `\n… and ${count(more, 'more character')}`}
      </dd>
    </>
  );
}

/** The first argument that fits on a line, which is usually a path or a query. */
function gistOf(values: unknown[]): string {
  const gist = values.flat().find((value) => typeof value === 'string' && !value.includes('\n'));
  return typeof gist === 'string'
    ? gist.replace(/^\{\{\w+\}\}\/?(.*)/, (_, rest: string) => rest || '/')
    : '';
}
