// Pages in headless Chromium, or in Firefox if ICEBREAKER_BROWSER says so. A script has the helpers
// of page_helpers.js.
#pragma once

#include "tests/support/program.hpp"

namespace icebreaker {

class BrowserTest : public ProgramTest {
 protected:
  void SetUp() override {
    const char* wanted = std::getenv("ICEBREAKER_BROWSER");
    const std::string browser =
        wanted != nullptr && wanted == std::string("firefox") ? "firefox-esr" : "chromium";
    SKIP_UNLESS(is_installed(browser) && is_installed("node"), "needs node and " + browser);
    SKIP_UNLESS(fs::exists(fs::path(ICEBREAKER_NODE_MODULES) / "playwright-core"),
                "needs the playwright-core that ./run test installs");
    environment_["NODE_PATH"] = ICEBREAKER_NODE_MODULES;
  }

  // Runs the bodies of async functions in the page, with a reload between two, and returns the last
  // result. Options of in_page.js may come first.
  Json in_page(const std::string& page, const Words& scripts) {
    const ProgramRun outcome =
        run(Words{"node", source_path("tests/harness/in_page.js"), page} + scripts);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return json_from(outcome.out);
  }
  Json in_page(const std::string& page, const char* script) { return in_page(page, Words{script}); }
};

inline constexpr const char* on_a_phone = "--size=390x844";
inline constexpr const char* on_a_phone_sideways = "--size=844x390";

}  // namespace icebreaker
