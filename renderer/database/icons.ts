import {
  type Icon,
  IconBolt,
  IconCode,
  IconEye,
  IconKey,
  IconLink,
  IconListNumbers,
  IconListSearch,
  IconLock,
  IconMathFunction,
  IconPuzzle,
  IconShield,
  IconTable,
  IconTag,
  IconUser,
} from '@tabler/icons-react';

const ICONS: [RegExp, Icon][] = [
  [/table/, IconTable],
  [/view/, IconEye],
  [/^index/, IconListSearch],
  [/^fk/, IconLink],
  [/constraint/, IconKey],
  [/function|procedure|aggregate/, IconMathFunction],
  [/trigger|rule/, IconBolt],
  [/^sequence/, IconListNumbers],
  [/policy|security/, IconShield],
  [/acl|grant/, IconLock],
  [/role|membership/, IconUser],
  [/type|domain/, IconTag],
  [/extension/, IconPuzzle],
];

/** For a kind of object, such as "table" or "fk constraint". */
export const iconOf = (kind: string): Icon => ICONS.find(([pattern]) => pattern.test(kind))?.[1] ?? IconCode;
