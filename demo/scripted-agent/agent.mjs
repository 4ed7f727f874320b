#!/usr/bin/env node
// A stand-in for an agent CLI that follows a script instead of asking a model. See README.md.
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { voices } from './voices.mjs';

const args = process.argv.slice(2);
const name = takeOption('--as') ?? path.parse(process.argv[1]).name;
const scriptFile = takeOption('--script') ?? process.env.SCRIPTED_AGENT_SCRIPT;
const voice = voices[name] ?? voices.plain;

if (args.includes('--version')) console.log(voice.version);
else if (!scriptFile) crash('Name a script with --script FILE or SCRIPTED_AGENT_SCRIPT.');
else if (args[1] === 'status') reportLogin();
else await answer(await readPrompt());

function takeOption(flag) {
  const index = args.indexOf(flag);
  return index === -1 ? undefined : args.splice(index, 2)[1];
}

/** Null for any other call, such as one that lists models: that must not use up a rule. */
async function readPrompt() {
  const asks = ['-p', '--print', 'exec'].some((word) => args.includes(word));
  if (!asks && voice !== voices.plain) return null;
  if (!args.includes('--input-format')) return text(process.stdin);

  // Claude Code's structured input: one event to a line.
  let input = '';
  for await (const piece of process.stdin.setEncoding('utf8')) {
    input += piece;
    if (piece.includes('\n')) break;
  }
  return JSON.parse(input.split('\n')[0]).message?.content ?? null;
}

function readRules() {
  return JSON.parse(readFileSync(scriptFile, 'utf8'));
}

/** It is logged out when its first rule makes every run fail for that reason. */
function reportLogin() {
  const [first] = readRules();
  const loggedIn = !(first?.fail === 'notLoggedIn' && !first.when);
  voice.loginStatus(loggedIn);
  process.exitCode = loggedIn ? 0 : 1;
}

async function answer(prompt) {
  if (prompt === null) return crash('This call is not scripted.');

  const rule = chooseRule(prompt);
  if (!rule) return crash('No rule of the script matches this prompt.');

  voice.start(rule);
  for (const line of [rule.progress ?? []].flat()) voice.progress(line);
  changeFiles(rule);
  for (const command of rule.denials ?? []) voice.deny(command);

  await delay(rule.delayMs ?? 0);
  while (rule.waitForFile && !existsSync(rule.waitForFile)) await delay(20);
  while (rule.hang) await delay(60_000);

  if (rule.fail === 'crash') return crash('The scripted agent crashed.');
  if (rule.fail) {
    process.exitCode = 1;
    return voice.fail(
      rule.fail,
      rule.limitSeconds && Math.ceil(Date.now() / 1000) + rule.limitSeconds,
    );
  }

  const reply = typeof rule.answer === 'object' ? fenced(rule.answer) : (rule.answer ?? '');
  const usage = {
    inputTokens: 1000,
    outputTokens: 100,
    cacheReadTokens: 0,
    cacheWriteTokens: 0,
    costUsd: 0.01,
  };
  voice.finish(reply, { ...usage, ...rule.usage });
}

/** The log is also the memory of how often each rule has been used. */
function chooseRule(prompt) {
  const logFile = `${scriptFile}.log`;
  const lines = existsSync(logFile) ? readFileSync(logFile, 'utf8').split('\n').slice(0, -1) : [];
  const used = lines.map((line) => JSON.stringify(JSON.parse(line).rule));

  const rule = readRules().find(
    (candidate) =>
      prompt.includes(candidate.when ?? '') &&
      !(candidate.unless && prompt.includes(candidate.unless)) &&
      used.filter((entry) => entry === JSON.stringify(candidate)).length <
        (candidate.times ?? Infinity),
  );

  const call = { prompt, argv: args, cwd: process.cwd(), pid: process.pid, rule };
  appendFileSync(logFile, `${JSON.stringify(call)}\n`);
  return rule;
}

function changeFiles({ writeFiles = {}, deleteFiles = [] }) {
  for (const [file, content] of Object.entries(writeFiles)) {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content);
    voice.edit(file);
  }
  for (const file of deleteFiles) {
    rmSync(file, { force: true });
    voice.edit(file);
  }
}

function fenced(value) {
  return ['```json', JSON.stringify(value, null, 2), '```'].join('\n');
}

function crash(message) {
  console.error(`Error: ${message}`);
  process.exitCode = 1;
}
