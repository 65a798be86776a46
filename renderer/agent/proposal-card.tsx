import { Anchor, Text } from '@mantine/core';
import { IconArrowsDiagonal, IconFileDiff } from '@tabler/icons-react';
import { memo, type ReactNode, useState } from 'react';
import { showStage } from '../app/navigation.ts';
import { showCandidates, useMoveTitle } from '../evolve/store.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { FileDiff } from './file-diff.tsx';
import classes from './proposal.module.css';
import { Decision, ProposalBadge, type ProposalProps } from './proposal-decision.tsx';
import { ProposalDialog } from './proposal-dialog.tsx';
import { useIsCheat } from './proposal-facts.ts';
import { Evidence } from './proposal-parts.tsx';

const LABELS = { accept: 'Accept', open: 'Edit', reject: 'Reject' };
const CHEAT_LABELS = { accept: 'It is wrong', open: 'Edit', reject: 'Dismiss' };

/** A proposal as a diff, with the expert's three choices. A candidate only points to where it is compared. */
export const ProposalCard = memo(function ProposalCard({ task, proposal }: ProposalProps): ReactNode {
  const { status, reason, files, move, by } = proposal;
  const [enlarged, setEnlarged] = useState(false);
  const titleOf = useMoveTitle();
  const cheat = useIsCheat(proposal);
  const pending = status === 'pending';
  const enlarge = (): void => setEnlarged(true);

  function compare(): void {
    showCandidates(task);
    showStage('evolve');
  }

  return (
    <article aria-label="Proposal" className={classes.card} data-pending={pending || undefined}>
      <header className={classes.header}>
        <IconFileDiff size={15} />
        <h3>
          {move ? titleOf(move) : cheat ? 'Wrong example' : 'Proposal'} {by.name && <span>by {by.name}</span>}
        </h3>
        <ProposalBadge task={task} proposal={proposal} />
        <IconButton icon={IconArrowsDiagonal} label="Show larger" size={22} onClick={enlarge} />
      </header>
      {cheat && pending && (
        <Text fw={600} mx={10} mt={2}>
          The verifier accepted this. Do you agree that it is wrong?
        </Text>
      )}
      <p className={classes.reason}>{reason}</p>
      {move ? (
        pending && (
          <Anchor component="button" size="xs" mx={10} mb={8} onClick={compare}>
            Compare and decide in Evolve
          </Anchor>
        )
      ) : (
        <>
          {files.map((file, index) => (
            <FileDiff key={file.name} file={file} open={pending && index === 0} />
          ))}
          <Evidence {...proposal} />
          {pending && (
            <Decision
              task={task}
              proposal={proposal}
              labels={cheat ? CHEAT_LABELS : LABELS}
              onOpen={enlarge}
            />
          )}
        </>
      )}
      {enlarged && <ProposalDialog task={task} proposal={proposal} onClose={() => setEnlarged(false)} />}
    </article>
  );
});
