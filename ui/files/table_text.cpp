#include "ui/files/table_text.h"

#include <QLocale>
#include <QTableView>

namespace fftscope {
namespace {

QString textAt(const QModelIndex& index) {
    const QVariant exact = index.data(Qt::UserRole);
    return exact.typeId() == QMetaType::Double ? exactText(exact.toDouble()) : index.data().toString();
}

} // namespace

QString exactText(double value) {
    return QString::number(value, 'g', QLocale::FloatingPointShortest);
}

QString csvRow(QStringList cells, QChar separator) {
    for (QString& text : cells) {
        bool isNumber = false;
        text.toDouble(&isNumber);
        if (!isNumber && !text.trimmed().isEmpty() && QString("=+-@").contains(text.trimmed().front()))
            text.prepend('\'');
        if (text.contains(separator) || text.contains('"') || text.contains('\n') || text.contains('\r'))
            text = '"' + text.replace('"', "\"\"") + '"';
    }
    return cells.join(separator) + '\n';
}

QString csvOf(const QTableView& table, QChar separator) {
    const QAbstractItemModel& model = *table.model();
    QString text;
    for (int row = -1; row < model.rowCount(); ++row) {
        if (row >= 0 && table.isRowHidden(row))
            continue;
        QStringList cells;
        for (int column = 0; column < model.columnCount(); ++column)
            if (!table.isColumnHidden(column))
                cells << (row < 0 ? model.headerData(column, Qt::Horizontal).toString().simplified()
                                  : textAt(model.index(row, column)));
        text += csvRow(cells, separator);
    }
    return text;
}

} // namespace fftscope
