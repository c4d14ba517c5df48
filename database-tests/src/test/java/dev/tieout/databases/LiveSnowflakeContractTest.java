package dev.tieout.databases;

import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Needs only a role with a warehouse: the contract reads no table. */
@EnabledIfEnvironmentVariable(named = "TIEOUT_TEST_SNOWFLAKE_URL", matches = ".+")
class LiveSnowflakeContractTest extends SourceContract {
    @Override
    Engine open() {
        String url = System.getenv("TIEOUT_TEST_SNOWFLAKE_URL");
        return Engine.snowflake(url + (url.contains("?") ? "&" : "?") + "disablePlatformDetection=true");
    }
}
