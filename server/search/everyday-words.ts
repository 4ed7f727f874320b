import type { Term } from './terms';
import { stemList } from './words';

/**
 * Words that texts on any subject have, though each can also be a subject. A small ledger cannot
 * tell which words are common, so this list does.
 */
const isListed =
  stemList(`able accept actual agree allow amount answer app application apply area ask automatic
    automatically available avoid back bad base become begin behind big break bring build built business
    call cannot care case cause check clear close code come common company complete consider contain
    continue copy correct cost count create customer data day decline define depend describe detail
    developer different difficult down drop during early easy end enough ensure error example exist
    expect explain fail fast feature field file find follow found free full future general give great
    group half happen hard help here high hold hour idea important improve include increase information
    instead large late leave level limit line list load low made main maintain manage matter mean might
    minute miss mode month most name number off offer old open order page part pass people percent
    person place plan point possible prefer present press process product provide question quick rate
    read real reason receive reduce remain remove report require result return review save say second
    send sent service several short show side sign single site size slow small solution state stay step
    stop such support sure system team tell term test text think three through today together tool top
    turn type under update user usual value wait week whole within word write year`);

export function isEveryday({ stems }: Term): boolean {
  return isListed(stems);
}
