import { Button } from '@mantine/core';
import { useMergedRef, useResizeObserver } from '@mantine/hooks';
import { IconSparkles } from '@tabler/icons-react';
import { Fragment, memo, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import {
  type Chat,
  type Message,
  parseArguments,
  type Reply,
  type ToolCall,
  type UserMessage,
} from '#shared/chat.ts';
import { count } from '#shared/format.ts';
import type { Proposal } from '#shared/proposal.ts';
import type { Task } from '#shared/task.ts';
import { CallCard } from '../console/call-card.tsx';
import { useMoveTitle } from '../evolve/store.ts';
import { Markdown } from '../ui/markdown.tsx';
import { labelOf } from './actions.ts';
import classes from './agent.module.css';
import { Activity, HaltNotice } from './progress.tsx';
import { ProposalCard } from './proposal-card.tsx';

/** Within this many pixels of the end, the view follows what arrives. */
const NEAR_END = 40;

/** How many entries are drawn at first, and added on request. */
const PAGE = 60;

const INTERRUPTED = {
  failed: true,
  text: 'Interrupted. It may or may not have taken effect.',
  durationMs: undefined,
};

type Entry = Message | Proposal;

/** Messages and proposals in order of time. Proposals that were decided before the chat began are left out. */
export function entriesOf(messages: Message[], proposals: Proposal[]): Entry[] {
  const began = messages[0]?.at;
  const shown = proposals.filter(({ status, at }) => status === 'pending' || (began && at >= began));
  return [...messages, ...shown].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

export function Timeline({ task, chat, entries }: { task: Task; chat: Chat; entries: Entry[] }): ReactNode {
  const { messages, activity, halt, summary } = chat;
  const log = useRef<HTMLDivElement>(null);
  const [sized] = useResizeObserver<HTMLDivElement>();
  const following = useRef(true);
  const last = messages.at(-1);
  const [most, setMost] = useState(PAGE);
  // What waits for the expert is shown however old it is.
  const shown = entries.filter(
    (entry, index) => index >= entries.length - most || ('status' in entry && entry.status === 'pending'),
  );
  const hidden = entries.length - shown.length;

  function showEarlier(): void {
    following.current = false;
    setMost(most + PAGE);
  }

  // After every render, which a resize causes too. Sending a message also brings the end back.
  useLayoutEffect(() => {
    if (last?.role === 'user') following.current = true;
  }, [last]);
  useLayoutEffect(() => {
    if (following.current) log.current?.scrollTo({ top: log.current.scrollHeight });
  });

  const calling = last?.role === 'assistant' && last.calls.some(({ result }) => !result);
  return (
    <div
      ref={useMergedRef(log, sized)}
      role="log"
      aria-label="Chat"
      aria-busy={Boolean(activity)}
      className={classes.log}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        following.current = scrollHeight - scrollTop - clientHeight < NEAR_END;
      }}
    >
      {hidden > 0 && (
        <Button variant="subtle" color="gray" onClick={showEarlier}>
          Show earlier messages ({hidden.toLocaleString('en-US')})
        </Button>
      )}
      {summary && !shown.some((entry) => entry === messages[summary.covers - 1]) && (
        <Compacted summary={summary} />
      )}
      {shown.map((entry) => {
        if (!('role' in entry)) return <ProposalCard key={entry.id} task={task} proposal={entry} />;
        const index = messages.lastIndexOf(entry);
        return (
          <Fragment key={index}>
            {entry.role === 'user' ? (
              <Question message={entry} />
            ) : (
              <Answer reply={entry} working={entry === last && Boolean(activity)} />
            )}
            {summary?.covers === index + 1 && <Compacted summary={summary} />}
          </Fragment>
        );
      })}
      {activity && <Activity activity={activity} calling={calling} />}
      {halt && <HaltNotice task={task.id} halt={halt} />}
    </div>
  );
}

function Question({ message: { text, action, moves, topic } }: { message: UserMessage }): ReactNode {
  const titleOf = useMoveTitle();
  const about = [...(moves ?? []).map(titleOf), ...(topic ? [topic] : [])];
  return (
    <div className={classes.question}>
      {action && <IconSparkles size={14} />}
      {action ? labelOf({ action, moves }) : text}
      {about.length > 0 && <small>{about.join(' · ')}</small>}
    </div>
  );
}

function Compacted({ summary: { text, covers } }: { summary: NonNullable<Chat['summary']> }): ReactNode {
  return (
    <details className={classes.compacted}>
      <summary>Compacted: the agent has a summary of the first {count(covers, 'message')}</summary>
      <Markdown>{text}</Markdown>
    </details>
  );
}

export const Answer = memo(function Answer({
  reply,
  working,
}: {
  reply: Reply;
  working: boolean;
}): ReactNode {
  return (
    <>
      {reply.text.trim() && <Markdown>{reply.text}</Markdown>}
      {reply.calls.map((call) => (
        <AgentCall key={call.id} call={call} working={working} />
      ))}
    </>
  );
});

function AgentCall({ call, working }: { call: ToolCall; working: boolean }): ReactNode {
  const result = call.result ?? (working ? undefined : INTERRUPTED);
  return (
    <div className={classes.call}>
      <CallCard
        call={{
          tool: call.tool,
          arguments: parseArguments(call.arguments) ?? { malformed: call.arguments },
          result: result && { ...result, media: [] },
          durationMs: result?.durationMs,
        }}
      />
    </div>
  );
}
