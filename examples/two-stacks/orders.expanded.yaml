Description: The queues of the orders team

Parameters:
  Stage:
    Type: String
    AllowedValues:
      - dev
      - prod
    Default: dev

Conditions:
  ListExtensionsPinNever: !Equals [!Ref AWS::StackName, ""]
  ListExtensionsPinBroken: !Not [!Equals [!Ref Stage, dev]]

Resources:
  DeadLettersPlaced:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600
      Tags:
        - Key: Backup
          Value: never
        - Key: Company
          Value: example
        - Key: Stage
          Value: !Ref Stage
        - Key: Team
          Value: orders

  DeadLettersShipped:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600
      Tags:
        - Key: Backup
          Value: never
        - Key: Company
          Value: example
        - Key: Stage
          Value: !Ref Stage
        - Key: Team
          Value: orders

  QueuePlaced:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 86400
      VisibilityTimeout: 30
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt DeadLettersPlaced.Arn
        maxReceiveCount: 3
      Tags:
        - Key: Backup
          Value: never
        - Key: Company
          Value: example
        - Key: Stage
          Value: !Ref Stage
        - Key: Team
          Value: orders

  QueueShipped:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 86400
      VisibilityTimeout: 120
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt DeadLettersShipped.Arn
        maxReceiveCount: 3
      Tags:
        - Key: Backup
          Value: never
        - Key: Company
          Value: example
        - Key: Stage
          Value: !Ref Stage
        - Key: Team
          Value: orders

  ListExtensionsPinStageChangedSoExpandTheOriginalTemplateAgain:
    Type: AWS::CloudFormation::WaitConditionHandle
    Condition: ListExtensionsPinNever

  ListExtensionsPin:
    Type: AWS::CloudFormation::WaitCondition
    Condition: ListExtensionsPinBroken
    Metadata:
      cfn-lint:
        config:
          ignore_checks:
            - W1001
    Properties:
      Handle: !Ref ListExtensionsPinStageChangedSoExpandTheOriginalTemplateAgain
      Timeout: "1"

Outputs:
  QueueArns:
    Value: !Join [",", [!GetAtt QueuePlaced.Arn, !GetAtt QueueShipped.Arn]]
