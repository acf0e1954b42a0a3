# Keeps a puzzle archive in this repository, and publishes its site to GitHub Pages.
# Copy it to .github/workflows/daily.yml in a PRIVATE repository: the state folder holds future days.
# docs/serverless.md in puzzle-archive has the steps.
name: Daily puzzles

on:
  schedule:
    # The first run is just after midnight. GitHub may delay or drop a run, above all on the hour, so there are four.
    - cron: "23 0,6,12,18 * * *"
      timezone: Europe/Helsinki # Change this to the archive's time-zone setting.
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
    environment: github-pages
    steps:
      - uses: actions/checkout@v5
        with:
          # Without this, a run that waited would miss the commit of the run before it.
          ref: ${{ github.ref }}

      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      # The libraries get the versions that this commit was tested with.
      - name: Install
        run: |
          cd "$RUNNER_TEMP"
          git clone --quiet "${SOURCE%@*}" program
          git -C program checkout --quiet "${SOURCE##*@}"
          sed --quiet '/^[a-z]/ s/ *\\$//p' program/requirements.lock > locked.txt
          python -m pip install --quiet --constraint locked.txt ./program

      # This only saves time. Each run stores the cache anew, as another processor needs code of its own.
      - uses: actions/cache@v5
        with:
          path: |
            ${{ runner.temp }}/compiled
            ~/.cache/puzzle-archive
          key: compiled-${{ github.run_id }}
          restore-keys: compiled-

      # This keeps every game that the state folder has. To begin one, plan a day of it at home.
      # It also scrapes Sanalouhos, so check the publisher's terms. To scrape nothing, add --make-boards.
      - name: Do one round
        id: round
        continue-on-error: true
        env:
          NUMBA_CACHE_DIR: ${{ runner.temp }}/compiled
          PUZZLE_ARCHIVE_CHROMIUM: google-chrome # the runner's own, which its chromedriver matches
        run: |
          puzzle-archive --db "$RUNNER_TEMP/puzzles.db" schedule --once --state state \
            --plan-days 7 --site "$RUNNER_TEMP/site" --json > "$RUNNER_TEMP/round.json"

      # If this fails, nothing is published, so the site never shows a day that the repository lacks.
      - name: Commit the state, if it is whole
        run: |
          jq --exit-status --slurp '.[0].state' "$RUNNER_TEMP/round.json"
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git add --all --force state
          if ! git diff --cached --quiet; then
            git commit --quiet --message "Keep the puzzles of $(date --utc +%F)"
            git pull --quiet --rebase
            git push --quiet
            touch "$RUNNER_TEMP/pushed"
          fi

      - name: Stop unless the site is whole
        run: jq --exit-status '.export' "$RUNNER_TEMP/round.json"

      - uses: actions/upload-pages-artifact@v5
        id: upload
        with:
          name: site-${{ github.run_attempt }} # a job that is run again needs a name of its own
          path: ${{ runner.temp }}/site

      # Pages may ignore a second deployment of one commit, even if the first failed. actions/deploy-pages always
      # names the commit that the run began with. So this asks the API itself, for a commit that this run pushed.
      - name: Deploy
        env:
          ARTIFACT: ${{ steps.upload.outputs.artifact_id }}
          TOKEN: ${{ github.token }}
          SECONDS_FOR_A_REPLY: "30"
          SECONDS_FOR_THE_DEPLOYMENT: "600"
        run: |
          deployments="$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/pages/deployments"
          ask() {
            curl --silent --show-error --fail-with-body --max-time "$SECONDS_FOR_A_REPLY" \
              --header "Authorization: Bearer $1" "${@:2}"
          }
          status_of() { ask "$TOKEN" "$deployments/$1" | jq --raw-output .status || true; }
          cancel() { ask "$TOKEN" --request POST "$deployments/$1/cancel" || true; }
          create() {
            ask "$ACTIONS_ID_TOKEN_REQUEST_TOKEN" "$ACTIONS_ID_TOKEN_REQUEST_URL" |
              jq --argjson artifact "$ARTIFACT" --arg commit "$1" \
                '{artifact_id: $artifact, pages_build_version: $commit, oidc_token: .value}' |
              ask "$TOKEN" --json @- "$deployments"
          }
          # A deployment that was left in progress blocks later ones, and the refusal names its commit.
          start() {
            for _ in $(seq 6); do
              reply=$(create "$1") && return
              echo "$reply"
              for other in $(grep --only-matching --extended-regexp '[0-9a-f]{40}' <<< "$reply"); do
                [ "$other" = "$1" ] || cancel "$other"
              done
              sleep 20
            done
            return 1
          }
          await() {
            SECONDS=0
            while [ "$SECONDS" -lt "$SECONDS_FOR_THE_DEPLOYMENT" ]; do
              status=$(status_of "$1")
              case "$status" in
                succeed) return 0 ;;
                deployment_failed | deployment_content_failed | deployment_cancelled | deployment_lost) break ;;
              esac
              sleep 5
            done
            return 1
          }

          if [ ! -e "$RUNNER_TEMP/pushed" ]; then
            if [ "$GITHUB_EVENT_NAME" = schedule ] && [ "$(status_of "$(git rev-parse HEAD)")" = succeed ]; then
              echo "The site is up to date."
              exit 0
            fi
            # There is no pull, as the commit would then hold changes that the site lacks.
            git commit --quiet --allow-empty --message "Publish the site"
            git push --quiet
          fi
          commit=$(git rev-parse HEAD)
          if ! { start "$commit" && await "$commit"; }; then
            cancel "$commit"
            echo "::error::The deployment did not succeed, so the next run tries again. Its status: ${status:-unknown}"
            exit 1
          fi

      - name: Fail if the archive needs you
        env:
          ROUND: ${{ steps.round.outcome }}
        run: |
          if ! puzzle-archive --db "$RUNNER_TEMP/puzzles.db" status || [ "$ROUND" != success ]; then
            echo "::error::Something needs a look, and the rest was published. See above, and 'Do one round'."
            exit 1
          fi
