// Saves results and reports. A plain link would not carry the API key.

import { query, send } from "../api.js";
import { element } from "../dom.js";

async function save(path, { filename }, ending) {
  const href = URL.createObjectURL(await (await send(path)).blob());
  element("a", { href, download: `${filename.replace(/\.[^.]*$/, "")}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const reportPath = ([job, other]) => `jobs/${job.id}/report?${query({ against: other?.id })}`;

export const downloadReport = (jobs) => save(reportPath(jobs), jobs[0], "report.html");

export const downloadResults = (job, format) =>
  save(`jobs/${job.id}/results?${query({ format })}`, job, `${job.system.replace(/[^\w-]/g, "_")}.${format}`);
