//go:build integration

package integration

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// The table has an odd name, a nested column, and a collation that ignores letter case.
const sparkTables = `
CREATE TEMPORARY VIEW raw USING csv OPTIONS (path '%s', header true);
CREATE TEMPORARY VIEW ` + "`my votes`" + ` AS SELECT /*+ REPARTITION(4) */ model_a COLLATE UTF8_LCASE AS model_a, model_b,
  winner, named_struct('code', map('language', language)) AS state, topic, int(task) AS task,
  account COLLATE UTF8_LCASE AS account FROM raw;
CREATE TEMPORARY VIEW mislabelled AS SELECT model_a, model_b, if(n = 5, 'maybe', winner) AS winner FROM raw;
CREATE TEMPORARY VIEW texts USING csv OPTIONS (path '%s', header true);
CREATE TEMPORARY VIEW timed AS SELECT model_a, model_b, winner, zoned, plain, timestamp(zoned) AS instant,
  CAST(plain AS TIMESTAMP_NTZ) AS naive, date(plain) AS day, double(seconds) AS seconds, bigint(millis) AS millis,
  bigint(nanos) AS nanos FROM texts;
`

// All is asked of one session, since Spark takes long to start.
func TestSparkWithTwoExecutors(t *testing.T) {
	votes, folder := writeVotes(t), t.TempDir()
	script := fmt.Sprintf(sparkTables, votes, save(t, timedVotes()))
	save := func(name, options, query string) string {
		path := filepath.Join(folder, name)
		script += fmt.Sprintf("INSERT OVERWRITE DIRECTORY '%s' USING parquet %s %s;\n", path, options, query)
		return path
	}
	counts := save("counts", "", leaderboard(t, "sql", "--dialect", "spark", "--table", "my votes",
		"--columns", "language=state.code.language", "--by", "language,topic"))
	clustered := save("clustered", "", leaderboard(t, "sql", "--dialect", "spark", "--table", "my votes",
		"--columns", "language=state.code.language", "--by", "language,topic", "--cluster", "task,account"))
	mislabelled := save("mislabelled", "", leaderboard(t, "sql", "--dialect", "spark", "--table", "mislabelled"))
	nested := save("nested", "OPTIONS (compression 'lz4', 'parquet.writer.version' 'v2')", "SELECT * FROM `my votes`")
	for i, column := range timeColumns {
		save(column, "", periodQuery(t, "spark", column, periods[i%len(periods)]))
	}

	spark := exec.CommandContext(t.Context(), "spark-sql", "--master", "local-cluster[2,1,1024]",
		"--conf", "spark.ui.enabled=false", "--conf", "spark.driver.host=127.0.0.1",
		"--conf", "spark.sql.shuffle.partitions=3", "--conf", "spark.sql.adaptive.enabled=false",
		"--conf", "spark.sql.session.timeZone="+sessionZone,
		"--conf", "spark.scheduler.minRegisteredResourcesRatio=1", "--conf", "spark.cores.max=2", "-e", script)
	spark.Dir = t.TempDir()
	spark.Env = append(os.Environ(), "SPARK_LOCAL_IP=127.0.0.1", "SPARK_SCALA_VERSION=2.13")
	run(t, spark)

	if parts, _ := filepath.Glob(filepath.Join(counts, "part-*.parquet")); len(parts) < 2 {
		t.Errorf("Spark wrote the parts %q, want several", parts)
	}
	want := boards(t, votes)
	checkBoards(t, want, counts)
	checkWidened(t, votes, clustered)
	checkBoards(t, want, nested, "--columns", "language=state.code.language")
	checkFails(t, 1, `"maybe"`, mislabelled)
	for i, column := range timeColumns {
		counts := filepath.Join(folder, column)
		checkPeriods(t, periods[i%len(periods)], counts)
		// A time that is left as it was gives the same boards, but is not counted.
		checkBoards(t, boards(t, counts), counts, "--where", "period!~^(.{11}|[0-9.]{5})")
	}
}
