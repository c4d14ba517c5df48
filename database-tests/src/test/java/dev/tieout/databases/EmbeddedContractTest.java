package dev.tieout.databases;

class EmbeddedContractTest extends SourceContract {
    @Override
    Engine open() {
        return Engine.embedded(Engine.noTables());
    }
}
