import { describeError } from '#shared/errors.ts';
import type { Finding, Settings } from '#shared/settings.ts';
import { findContainerEngine, nameOfEngine } from '../containers/container-engine.ts';
import { ENVIRONMENTS } from '../environments/registry.ts';
import { findElectron } from '../support/electron.ts';
import { askProgram, findOnPath } from '../support/programs.ts';
import { findConfinement } from '../verifiers/confinement/find.ts';
import { findPython, HOW_TO_GET_PYTHON, type Python } from '../verifiers/python/find-python.ts';
import { diagnosePackages } from '../verifiers/python/packages.ts';

/** What is installed, what each missing thing disables, and how to get it. */
export async function diagnose(settings: Settings): Promise<Finding[]> {
  const node = { name: 'Node', ok: true, version: process.versions.node, detail: process.execPath };
  return [
    node,
    ...(await Promise.all([python(settings), confinement(settings), git(), containers()])),
    ...(await Promise.all(ENVIRONMENTS.map((each) => each.diagnose?.(settings) ?? []))).flat(),
    ...(await packages(settings)),
    model(settings),
    electron(),
  ];
}

async function pythonOfVerifiers(settings: Settings): Promise<Python> {
  const confinement = await findConfinement(settings);
  return ('start' in confinement && confinement.python) || findPython(settings.python);
}

async function python(settings: Settings): Promise<Finding> {
  try {
    const { executable, version, image } = await pythonOfVerifiers(settings);
    return { name: 'Python', ok: true, version, detail: image ? `in ${settings.pythonImage}` : executable };
  } catch (error) {
    const detail = describeError(error).message.replace(HOW_TO_GET_PYTHON, '').trim();
    const disables = 'Running verifiers and solution scripts, and so validation.';
    return { name: 'Python', ok: false, detail, disables, remedy: HOW_TO_GET_PYTHON };
  }
}

/** With no Python, its own line says all. */
async function packages(settings: Settings): Promise<Finding[]> {
  const found = await pythonOfVerifiers(settings).catch(() => undefined);
  if (!found) return [];
  return Promise.all(
    ENVIRONMENTS.flatMap(({ kind, packages }) => (packages ? { kind, packages } : [])).map(
      async ({ kind, packages }) => {
        const finding = await diagnosePackages(found, packages);
        const disables = `Running verifiers of ${kind} tasks, and so their validation.`;
        return { name: `Packages for ${kind}`, ...finding, ...(!finding.ok && { disables }) };
      },
    ),
  );
}

async function confinement(settings: Settings): Promise<Finding> {
  const found = await findConfinement(settings);
  if ('start' in found) return { name: 'Confinement', ok: true, detail: found.name };
  const disables = found.required
    ? 'Running verifiers and solution scripts, and so validation.'
    : "Verifiers and scripts run as you, and more slowly. Other people's need a confirmation first.";
  return { name: 'Confinement', ok: false, detail: found.reason, disables, remedy: found.remedy };
}

async function containers(): Promise<Finding> {
  const found = await findContainerEngine();
  if ('docker' in found) {
    const version = await nameOfEngine(found).catch(() => undefined);
    return { name: 'Containers', ok: true, version, detail: found.address };
  }
  const disables =
    'Capturing from containers, web applications in images, and confining Python where there is no bubblewrap.';
  return { name: 'Containers', ok: false, detail: found.reason, disables, remedy: found.remedy };
}

async function git(): Promise<Finding> {
  try {
    const stdout = await askProgram(findOnPath('git') ?? '', ['--version']);
    return { name: 'git', ok: true, version: stdout.match(/\d[\d.]*\d/)?.[0], detail: 'on PATH' };
  } catch {
    const remedy = 'Install it from git-scm.com or your package manager.';
    return {
      name: 'git',
      ok: false,
      detail: 'git was not found on PATH.',
      disables: 'Sharing a workspace, and GitHub states.',
      remedy,
    };
  }
}

function model({ model: name, baseUrl }: Settings): Finding {
  if (name) return { name: 'Model', ok: true, detail: `${name} at ${URL.parse(baseUrl)?.host ?? 'OpenAI'}` };
  return {
    name: 'Model',
    ok: false,
    detail: 'No model is set.',
    disables: 'The agent. Every stage still works by hand.',
    remedy: 'Name a model in Settings, or set OPENAI_MODEL with OPENAI_BASE_URL or OPENAI_API_KEY.',
  };
}

function electron(): Finding {
  const found = findElectron();
  if ('binary' in found) return { name: 'Electron', ok: true, detail: found.binary };
  const disables = 'The desktop window and the keychain. The studio opens in a browser tab.';
  return { name: 'Electron', ok: false, detail: found.reason, disables, remedy: found.remedy };
}
