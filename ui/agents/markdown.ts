import { translate } from "../browser/i18n";
import { byline } from "../library/api";
import type { Findings, Line } from "./Report";

const plain = (text: string) => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|#~$&]/g, "\\$&");
const said = ({ text, check, source }: Line) => `${check === "QUOTED" ? `“${plain(text)}”` : plain(text)} [${source}]`;
const row = (cells: string[]) => `| ${cells.join(" | ")} |`;

/** A report to take away, with its numbered sources. */
export function asMarkdown(topic: string, { sections, columns, rows, considered }: Findings): string {
  const prose = sections.flatMap(({ title, remark, lines }) => [
    `## ${plain(title)}`,
    remark && `${translate("projects.hypothesis")}: ${plain(remark)}`,
    ...[...Map.groupBy(lines, ({ source }) => source)].map(([source, own]) => `${plain(considered[source - 1]!.work.label)}: ${own.map(said).join(" ")}`),
  ]);
  const head = [translate("agents.method"), ...columns.map(plain)];
  const table = [head, head.map(() => "---"), ...rows.map(({ name, cells }) => [plain(name), ...cells.map((each) => (each ? said(each) : translate("agents.unstated")))])];
  const sources = considered.filter(({ isIncluded }) => isIncluded).map(({ work }, at) => `${at + 1}. ${[work.title, byline(work), work.link].filter(Boolean).map((each) => plain(each!)).join(". ")}`);
  return [`# ${plain(topic)}`, ...prose, rows.length && table.map(row).join("\n"), `## ${translate("agents.sources")}`, sources.join("\n")].filter(Boolean).join("\n\n") + "\n";
}
