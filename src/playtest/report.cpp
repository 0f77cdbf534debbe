#include "report.hpp"

#include <algorithm>
#include <cmath>

#include "platform/files.hpp"
#include "text/strings.hpp"

namespace butai::playtest {
namespace {

constexpr std::string_view kNoFindings = R"(<p id="butai-no-findings">The bot found no fault.</p>)";

constexpr std::string_view kStyle = R"(<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1d2330; background: #f4f5f7; max-width: 1000px; margin: 2em auto; padding: 0 1em }
article { background: #fff; border: 1px solid #d8dce3; border-radius: 8px; padding: 1em; margin: 1em 0; overflow: auto }
article img { float: right; width: 45%; margin-left: 1em; border-radius: 4px }
h3 { margin: 0 } .kind { color: #b3261e } .note { color: #5a6372 } .message { white-space: pre-wrap; overflow-wrap: anywhere }
code { background: #eceef2; padding: 0 .3em; overflow-wrap: anywhere }
figure { display: inline-block; vertical-align: top; width: 47%; margin: 0 1% 1em }
svg { background: #fff; border: 1px solid #d8dce3; border-radius: 8px; width: 100%; aspect-ratio: 1 }
td, th { text-align: left; vertical-align: top; padding: .3em 1em .3em 0 }
</style>)";

// Bytes that aren't UTF-8 are left to the browser, which shows them as U+FFFD.
std::string Escaped(std::string_view text) {
  std::string html;
  for (const char c : text) {
    if (std::string_view("<>&\"'").find(c) != std::string_view::npos) {
      html.append("&#").append(std::to_string(c)).append(";");
    } else {
      html += c;
    }
  }
  return html;
}

std::string Base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    unsigned bits = 0;
    for (std::size_t i = 0; i < 3; ++i) bits = bits << 8 | (i < count ? static_cast<unsigned char>(bytes[at + i]) : 0U);
    for (std::size_t i = 0; i < 4; ++i) text += i <= count ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

// Drawings are in centimetres, so that no locale can change a number.
std::string Centimetres(float metres) { return std::to_string(std::lround(std::clamp(metres, -1e6f, 1e6f) * 100)); }
std::string PointOf(Vec2 point) { return Centimetres(point.x) + " " + Centimetres(point.y); }

std::string ShareOf(TotalCoverage::Count count) {
  return std::to_string(count.reached) + " of " + std::to_string(count.total);
}

std::string DescribeStep(const Step& step, int ticksPerSecond) {
  const auto whole = [](float value) { return std::to_string(std::lround(value)); };
  std::string text =
      step.controls.any() ? "Press " + NamesOf(step.controls) + (step.period > 0 ? " again and again" : "") : "";
  const bool waits = step.kind == Step::Kind::Push && step.stick == Vec2();
  if (!text.empty() && waits) return text;
  text += text.empty() ? "" : ". ";
  if (waits) return text + "Wait, for " + std::to_string(1 + (step.ticks - 1) / ticksPerSecond) + " s at most";
  if (step.kind != Step::Kind::Push) return text + "Walk toward x " + whole(step.goal.x) + ", z " + whole(step.goal.z);
  const bool isSideways = std::abs(step.stick.x) > std::abs(step.stick.y);
  return text + "Push the stick " +
         (isSideways         ? step.stick.x > 0 ? "right" : "left"
          : step.stick.y > 0 ? "up"
                             : "down");
}

std::string FindingAsHtml(const Report& report, std::size_t index) {
  constexpr std::size_t kMaxStepsListed = 12;
  const Finding& finding = report.findings[index];
  const Incident& incident = finding.incident;
  std::string html = "<article>";
  if (const auto picture = finding.picture.empty() ? std::nullopt : platform::TryReadFile(finding.picture))
    html += R"(<img alt="The moment of the fault" src="data:image/png;base64,)" + Base64(*picture) + "\">";
  html += "<h3>" + std::to_string(index + 1) + ". <span class=\"kind\">" + std::string(NameOf(incident.kind)) +
          "</span> " + Escaped(incident.object) + "</h3><p class=\"message\">" + Escaped(incident.message) +
          "</p><p class=\"note\">In the scene " + Escaped(text::Quote(incident.scene)) + ", at tick " +
          std::to_string(incident.tick) + ". Inputs: " + std::to_string(finding.inputChanges) +
          ". Times seen: " + std::to_string(finding.timesSeen) + ".</p>";
  const std::string quote = finding.replay.find(' ') != std::string::npos ? "\"" : "";
  html +=
      "<p>Watch it: <code>" + Escaped(report.program + " --replay " + quote + finding.replay + quote) + "</code></p>";
  if (!finding.path.empty() && finding.path.size() <= kMaxStepsListed) {
    html += "<ol>";
    for (std::string last; const Step& step : finding.path) {
      const std::string text = DescribeStep(step, report.ticksPerSecond);
      if (std::exchange(last, text) != text || step.controls.any()) html += "<li>" + Escaped(text) + "</li>";
    }
    html += "</ol>";
  }
  html += "<ul>";
  for (const std::string& detail : finding.details) html += "<li>" + Escaped(detail) + "</li>";
  return html + "</ul></article>\n";
}

// As a level's file looks: X to the right, and Z down.
std::string MapAsHtml(const Report& report, const std::string& name, const TotalCoverage::Scene& scene) {
  Vec2 low(1e9f);
  Vec2 high(-1e9f);
  const auto include = [&](Vec2 point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  };
  std::string visited;
  for (const auto& [x, z] : scene.cells) {
    visited += "M" + PointOf(Vec2(x, z)) + "h100v100h-100z";
    include(Vec2(x, z));
  }
  std::string walls;
  std::array<std::vector<float>, 2> ends;
  for (const auto& [from, to] : scene.walls) {
    walls += "M" + PointOf(from) + "L" + PointOf(to);
    for (int axis = 0; axis < 2; ++axis) ends[axis].push_back(from[axis]);
  }
  // A few huge colliders, such as a fence or a sea, must not make the rest tiny.
  if (const std::size_t count = scene.walls.size(); count > 0) {
    for (std::vector<float>& values : ends) std::ranges::sort(values);
    for (const std::size_t at : {count / 40, count - 1 - count / 40}) include({ends[0][at], ends[1][at]});
  }
  const float side = std::max(high.x - low.x, high.y - low.y) * 1.06f + 2;
  std::string html = "<figure><svg viewBox=\"" + PointOf((low + high - side) / 2.0f) + " " + PointOf(Vec2(side)) +
                     R"("><path fill="#a8dcb4" d=")" + visited +
                     R"("/><path fill="none" stroke="#394152" vector-effect="non-scaling-stroke" d=")" + walls + "\"/>";
  for (std::size_t index = 0; index < report.findings.size(); ++index) {
    const Incident& incident = report.findings[index].incident;
    if (incident.scene != name || incident.objectId == 0) continue;
    html += "<g transform=\"translate(" + PointOf(ToGround(incident.place)) + ") scale(" + Centimetres(side / 40) +
            ")" + R"("><circle r="1" fill="#b3261e"/><text y=".45" font-size="1.3" fill="#fff" text-anchor="middle">)" +
            std::to_string(index + 1) + "</text></g>";
  }
  return html + "</svg><figcaption>" + Escaped(name) + ": " + std::to_string(scene.cells.size()) +
         " m²</figcaption></figure>\n";
}

std::string UnreachedAsHtml(const Report& report) {
  std::string rows;
  const auto addRow = [&](std::string_view owner, std::string_view what, const std::string& names) {
    if (!names.empty())
      rows.append("<tr><th>")
          .append(Escaped(owner))
          .append("</th><td>")
          .append(what)
          .append("</td><td>" + names + "</td></tr>\n");
  };
  std::string scenes;
  for (const std::string& scene : report.scenes)
    scenes += report.coverage.scenes.contains(scene) ? "" : Escaped(scene) + "<br>";
  addRow(report.program, "Scenes", scenes);
  for (const auto& [key, chart] : report.coverage.charts) {
    std::array<std::string, 2> names;
    for (std::size_t part = 0; part < chart.parts.size(); ++part) {
      if (chart.isReached[part] == 0) names[part < chart.stateCount ? 0 : 1] += Escaped(chart.parts[part]) + "<br>";
    }
    addRow(chart.owner, "States", names[0]);
    addRow(chart.owner, "Transitions", names[1]);
  }
  return rows.empty() ? "<p>It reached every scene, state and transition that it knows of.</p>"
                      : "<table>" + rows + "</table>";
}

}  // namespace

std::string ReportAsHtml(const Report& report) {
  const std::string title = "Playtest of " + Escaped(report.program);
  std::string html = R"(<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">)"
                     R"(<meta name="viewport" content="width=device-width"><title>)" +
                     title + "</title>" + std::string(kStyle) + "</head><body>\n<h1>" + title + "</h1>";
  html += "<p class=\"note\">" + std::to_string(report.ticks) + " ticks, or " +
          std::to_string(report.ticks / report.ticksPerSecond / 60) + " minutes of play, with seed " +
          std::to_string(report.seed) + ". It reached " + ShareOf(report.coverage.States()) + " states and " +
          ShareOf(report.coverage.Transitions()) + " transitions.</p>\n<h2>Findings</h2>\n";
  if (report.findings.empty()) html += kNoFindings;
  for (std::size_t index = 0; index < report.findings.size(); ++index) html += FindingAsHtml(report, index);
  html +=
      "<h2>Where it has been</h2>\n<p class=\"note\">From above, with X to the right and Z down. The player has been "
      "on the green squares.</p>\n";
  bool hasMap = false;
  for (const auto& [name, scene] : report.coverage.scenes) {
    if (!scene.cells.empty()) html += MapAsHtml(report, name, scene);
    hasMap = hasMap || !scene.cells.empty();
  }
  if (!hasMap) html += "<p>It found no player to steer. Name one with <code>playtest::SetPlayer</code>.</p>";
  html += "<h2>What it never reached</h2>\n" + UnreachedAsHtml(report);
  const ControlSet controls = report.controls.inPlay | report.controls.inMenus;
  if (controls.any()) html += "<h2>Controls that did something</h2>\n<p>" + Escaped(NamesOf(controls, ", ")) + "</p>";
  return html + "\n</body></html>\n";
}

bool IsReportWithoutFindings(std::string_view html) { return html.find(kNoFindings) != std::string_view::npos; }

std::string ReportAsJson(const Report& report) {
  const auto countOf = [](TotalCoverage::Count count) {
    return R"({"reached":)" + std::to_string(count.reached) + R"(,"total":)" + std::to_string(count.total) + "}";
  };
  std::string findings;
  for (const Finding& finding : report.findings) {
    const Incident& incident = finding.incident;
    findings += std::string(findings.empty() ? "" : ",") + R"({"kind":)" + text::JsonString(NameOf(incident.kind)) +
                R"(,"object":)" + text::JsonString(incident.object) + R"(,"tick":)" + std::to_string(incident.tick) +
                R"(,"message":)" + text::JsonString(incident.message) + R"(,"replay":)" +
                text::JsonString(finding.replay) + R"(,"scene":)" + text::JsonString(incident.scene) + R"(,"inputs":)" +
                std::to_string(finding.inputChanges) + "}";
  }
  const auto isReached = [&](const std::string& scene) { return report.coverage.scenes.contains(scene); };
  const auto scenes = static_cast<std::size_t>(std::ranges::count_if(report.scenes, isReached));
  return R"({"ticks":)" + std::to_string(report.ticks) + R"(,"findings":[)" + findings + R"(],"states":)" +
         countOf(report.coverage.States()) + R"(,"transitions":)" + countOf(report.coverage.Transitions()) +
         R"(,"scenes":)" + countOf({scenes, report.scenes.size()}) + "}";
}

}  // namespace butai::playtest
