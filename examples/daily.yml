# Keeps a puzzle archive in this repository, and publishes its site to GitHub Pages.
# Copy it to .github/workflows/daily.yml in a PRIVATE repository: the state folder holds future days.
# docs/serverless.md in puzzle-archive has the steps.
name: Daily puzzles

on:
  schedule:
    # In UTC. GitHub may delay or drop a run, above all on the hour, so there are four a day.
    - cron: "23 4,10,16,22 * * *"
  workflow_dispatch:

env:
  # Change this to where you keep puzzle-archive, and to the commit that you use at home.
  SOURCE: https://github.com/OWNER/puzzle-archive@COMMIT

permissions:
  contents: write # to push the state folder
  pages: write
  id-token: write # to deploy

# A run waits for the one before it, and never stops it.
concurrency:
  group: daily-puzzles
  cancel-in-progress: false

jobs:
  round:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          # Without this, a run that waited would miss the commit of the run before it.
          ref: ${{ github.ref }}

      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Install
        run: python -m pip install --quiet "git+$SOURCE"

      # This scrapes Sanalouhos, so check the publisher's terms.
      # To scrape nothing, add --make-boards or --jobs bee,grids,export.
      - name: Do one round
        id: round
        continue-on-error: true
        env:
          PUZZLE_ARCHIVE_CHROMIUM: google-chrome # the runner's own, which its chromedriver matches
        run: |
          puzzle-archive --db "$RUNNER_TEMP/puzzles.db" schedule --once --state state \
            --plan-days 7 --site "$RUNNER_TEMP/site" --json > "$RUNNER_TEMP/round.json"

      # If this fails, nothing is published, so the site never shows a day that the repository lacks.
      - name: Commit the state
        run: |
          git add --all --force state
          if ! git diff --cached --quiet; then
            git config user.name "github-actions[bot]"
            git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
            git commit --quiet --message "Keep the puzzles of $(date --utc +%F)"
            git pull --quiet --rebase
            git push --quiet
          fi

      - name: Stop unless the site and the state are whole
        run: |
          cat "$RUNNER_TEMP/round.json"
          jq --exit-status --slurp '.[0].export and .[0].state' "$RUNNER_TEMP/round.json"

      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site

      - uses: actions/deploy-pages@v4
        id: deploy

      - name: Fail if a job of the round failed
        if: steps.round.outcome == 'failure'
        run: |
          echo "::error::A job failed, and the rest was published. See the step 'Do one round'."
          exit 1
