from abc import ABC, abstractmethod


class AIInterface(ABC):
    @abstractmethod
    def processing(self):
        pass

    @abstractmethod
    def close(self):
        pass
