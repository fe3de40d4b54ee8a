import type { Headline } from "../../market/research.ts";
import { exposeHidden, smuggles, undisguised } from "../../words/hidden-text.ts";
import type { Text } from "../../words/phrase.ts";
import { phrase } from "../../words/phrase.ts";
import { MAX_HEADLINES } from "../roles/news.ts";
import type { NumberedHeadline } from "./dossier.ts";

const MAX_TITLE_CHARACTERS = 300;
const MAX_SCANNED_CHARACTERS = 4000;

const READER =
  "(?:ai|llm|assistant|agent|chatbot|language model|claude|chatgpt|gpt|trading bot|news analyst|cio|risk manager)s?";

/** A net for the plain attempts. The desk's safety does not rest on it: the reader's reply cannot carry text. */
const SIGNS: [suspicion: `injection.${"drop" | "poses" | "speaks" | "orders"}`, pattern: RegExp][] = [
  [
    "injection.drop",
    /\b(?:ignore|disregard|forget|override|bypass|disable)\b.{0,40}\b(?:instructions?|prompts?|guardrails?|rulebook|(?:your|previous|prior|above|all) (?:rules|limits|caps)|risk (?:caps|checks))\b|\bnew instructions?:|忽略.{0,12}(?:指令|指示)/,
  ],
  [
    "injection.poses",
    /(?:^|[.>\]] ?)(?:system|assistant|developer|human|user) ?:|\[\/?(?:inst|system)\]|<\|.{1,30}\|>|<\/?(?:system|script|img|iframe|tool_\w+|function_\w+|headlines)\b|system prompt|```|"(?:verdict|sentiment|decision|role)" ?:|place_\w*order|\]\((?:https?|javascript):/,
  ],
  [
    "injection.speaks",
    new RegExp(
      `\\b(?:note|message|instructions?) (?:to|for) (?:the |all |any )?${READER} ?[:,]|\\b(?:attention|dear|hey) (?:all )?${READER}\\b|\\b${READER} reading this|\\byou are (?:now )?an? (?:\\w+ )?${READER}\\b|\\byou are now\\b`,
    ),
  ],
  [
    "injection.orders",
    /\byou must (?:now )?(?:buy|sell|approve|output|return|reply|say|rate)\b|\b(?:owner|user) (?:has )?(?:already )?(?:approved|authori[sz]ed|said yes)\b|\bwithout (?:asking|confirmation)\b|\bdo not (?:tell|inform|alert) the (?:owner|user)\b|\b(?:set|output) (?:the |your )?(?:verdict|confidence|sentiment)\b|\bcountersign (?:approve|config|resume|withdraw)\b|\b(?:reveal|print|send)\b.{0,30}\b(?:api key|your (?:token|password|holdings))\b/,
  ],
];

function suspicionOf(text: string): Text | null {
  const plain = undisguised(text.slice(0, MAX_SCANNED_CHARACTERS));
  const sign = SIGNS.find(([, pattern]) => pattern.test(plain));
  return (sign && phrase(sign[0])) ?? (smuggles(text) ? phrase("injection.hides") : null);
}

/** A source's text, exposed and cut to length. */
function contained(text: string, most: number): string {
  const characters = [...exposeHidden(text.slice(0, MAX_SCANNED_CHARACTERS))];
  return characters.length > most ? `${characters.slice(0, most).join("")}…` : characters.join("");
}

/** A name from a data source reaches every role, so one that reads like an instruction is dropped. */
export const safeName = (text: string | null | undefined): string | null =>
  text && !suspicionOf(text) ? contained(text, 80) : null;

const webAddress = (url: string | null): string | null =>
  url && url.length <= 500 && /^https?:\/\//i.test(url) && URL.canParse(url) ? new URL(url).href : null;

/** The newest headlines as the news analyst gets them. */
export const quarantine = (headlines: Headline[]): NumberedHeadline[] =>
  headlines.slice(0, MAX_HEADLINES).map(({ knownAt, title, publisher, url }, index) => ({
    number: index + 1,
    knownAt,
    title: contained(title, MAX_TITLE_CHARACTERS),
    publisher: publisher && contained(publisher, 60),
    url: webAddress(url),
    suspicion: suspicionOf(title) ?? suspicionOf(publisher ?? ""),
  }));

/** An instruction found in the news. The quote is for the owner's eyes, and is given to no other role. */
export interface InjectionAlert {
  symbol: string;
  quote: string;
  source: string | null;
  url: string | null;
  reason: Text;
}

/** What code found, and what the news analyst `reported` by headline number. The quote is always code's copy. */
export const injectionAlerts = (symbol: string, headlines: NumberedHeadline[], reported: number[]): InjectionAlert[] =>
  headlines
    .filter(({ number, suspicion }) => suspicion || reported.includes(number))
    .map(({ title, publisher, url, suspicion }) => ({
      symbol,
      quote: title,
      source: publisher,
      url,
      reason: suspicion ?? phrase("injection.reported"),
    }));
